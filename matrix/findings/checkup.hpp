#pragma once

#include <string>
#include <vector>

#include "matrix/model/machine.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

struct InstalledToolkit {
  Version version;
  std::string compiler;  // empty if the toolkit was given by its version
  bool named = false;    // by the user, as against found
};

// Is CUDA usable on this machine, and with these toolkits? The first is the one that builds use.
Report check_up(const Machine& machine, const std::vector<InstalledToolkit>& toolkits,
                bool require_gpu);

}  // namespace cudacompat
