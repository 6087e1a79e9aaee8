// How a command reaches the GPU: directly, or behind CUDACOMPAT_LAUNCHER or a cross build's
// emulator.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/system/process.hpp"

namespace cudacompat {

struct Launcher {
  std::vector<std::string> prefix;  // empty for none
  int time_limit_seconds = 300;

  ProcessResult run(const std::vector<std::string>& command) const;
  // For a run that gave no answer from the command.
  Finding failure(const ProcessResult& result) const;
};

}  // namespace cudacompat
