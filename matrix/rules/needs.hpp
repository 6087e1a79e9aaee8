// One rule for each need that a file has beyond an image that fits.
#pragma once

#include <vector>

#include "matrix/rules/assessment.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

// Whether the file is for another system or processor than the target's.
std::optional<Problem> platform_problem(const Code& code, const TargetGpu& target);

// Libraries, symbols and size, which no GPU changes.
std::vector<Problem> link_problems(const Code& code, const TargetGpu& target, const Policy& policy);

struct CallNeeds {
  std::vector<Problem> problems;
  Version cuda_to_start;  // the oldest driver that has every driver call
  Version cuda_for_all;   // and that serves the runtime's calls and NVRTC's PTX too
};

// Calls into the driver and the runtime, and NVRTC. `only_nvrtc` says that the input has no other
// device code, so that nothing runs if NVRTC cannot serve the GPU.
CallNeeds call_needs(const Code& code, const TargetGpu& target, bool only_nvrtc);

// Whether the file hands the driver code that it finds or makes at run time.
bool loads_modules(const Code& code);

// A linker's 32-bit offsets end here.
inline constexpr std::uint64_t largest_link = std::uint64_t{2} << 30;

}  // namespace cudacompat
