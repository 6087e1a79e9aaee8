#pragma once

#include <string>
#include <vector>

#include "probe/cmake/configure/planner.hpp"

namespace cudacompat {

// Each target that uses CudaCompat::preflight, followed by the stamp of the CUDA code that it links
// or, if it links none, of the whole project.
std::vector<std::string> preflight_stamps(const TargetGraph& graph, const Plan& plan,
                                          const PlanNotes& notes);

}  // namespace cudacompat
