// The few lines that a configure prints, and those with which a test passes or is skipped.
#pragma once

#include <string>
#include <vector>

#include "matrix/rules/judgement.hpp"

namespace cudacompat {

// The subject for a list that is judged without a target.
inline constexpr const char* whole_project = "this project";

struct BuildOutline {
  bool has_compiler = false;
  Version toolkit;
  bool is_clang = false;
  std::vector<ArchList> lists;
  std::vector<std::string> seen_targets;   // whose flags are known
  std::vector<std::string> later_targets;  // with code that only the build shows
  std::vector<std::string> libraries;      // on disk, with something of CUDA in them
  bool has_other_outputs = false;          // in which the tests look for CUDA
  bool has_files = false;                  // that FILES names
  bool has_tests = true;
};

std::vector<std::string> describe_build(const BuildOutline& outline);
// Adds the GPUs on which the judged code runs, as "A100" or "H100 (by JIT)".
void add_gpus_reached(const Judgement& judgement, std::vector<std::string>& gpus);
std::string describe_reach(const std::vector<std::string>& gpus, bool some_code_is_unseen);

enum class SkipReason {
  no_gpu,
  cross_build,
  machines_are_named,
  no_cuda_found,
  width_not_required,
  opengl_in_cross_build,
};

std::string describe_skip(SkipReason reason);
// The line that ctest shows before it runs the tests. `cause` is a finding about the machine.
std::string announce_skips(SkipReason reason, const Finding* cause = nullptr);
// The same for the reasons that need no GPU; empty if there is none.
std::string announce_other_skips(bool lacks_32_bits,
                                 const std::vector<std::string>& unbuilt_targets);
std::string skipped_unbuilt(const std::string& target);
std::string skipped_unused_entry(const std::vector<Image>& images);
// Under STRICT.
Finding nothing_was_judged();

std::vector<std::string> describe_working_driver(const Machine& machine);
std::string describe_working_32_bits();
std::string describe_working_runtime(Version toolkit, const Machine& machine);
std::string describe_probe_images(const std::vector<Image>& images);
std::string describe_built_target(const std::string& name, size_t containers);

}  // namespace cudacompat
