// Findings about building the probes and reaching the GPU, for the configure and the tests alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/image.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// Only a warning in the configure, which can do without the probe.
Finding probe_does_not_build(const std::string& complaint, Severity severity);
Finding compiler_made_other_images(const std::vector<Image>& asked, const std::vector<Image>& made);

// These three are errors if BITS requires the width, and else notes.
Finding width_does_not_build(int bits, Version toolkit, const std::string& complaint,
                             bool is_required);
Finding host_compiler_lacks_32_bits(const std::string& complaint, bool is_required);
// `process_end` is empty if the probe ran to its end, and `error` if it found no driver.
Finding no_driver_for_32_bits(const Machine& machine, const std::string& process_end,
                              std::optional<int> error, bool is_required);

struct LauncherFailure {
  std::vector<std::string> prefix;
  std::string process_end;  // empty if it ended well, but without an answer
  std::vector<std::string> complaints;
  int seconds_waited = 0;  // if it ran out of time
  std::string tool;
};

Finding launcher_failed(const LauncherFailure& failure);
Finding cross_target_unreachable(bool gpu_is_required);

}  // namespace cudacompat
