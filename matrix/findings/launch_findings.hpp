// What came of launching the probe kernel, in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

struct LaunchOutcome {
  enum class Kind {
    ran,
    ran_other_image,
    busy,
    failed,
    wrong_result,
    runtime_did_not_start,
    process_ended,
    driver_cannot_launch
  };

  Kind kind = Kind::ran;
  Severity severity = Severity::error;  // unless it simply ran
  std::optional<int> device;
  int error = 0;
  int cuda_arch = 0;
  Image predicted;  // where another image ran
  std::string process_end;
  bool needs_jit = false;

  bool kernel_ran() const { return kind == Kind::ran || kind == Kind::ran_other_image; }
};

// A summary line for each launch that ran, and `judged` if any did. `code` is the probe's.
Report launch_report(const std::vector<LaunchOutcome>& outcomes, const Code& code,
                     const Machine& machine, bool through_runtime);

}  // namespace cudacompat
