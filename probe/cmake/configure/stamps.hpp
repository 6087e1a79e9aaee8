#pragma once

#include <string>
#include <vector>

#include "probe/cmake/request/target_graph.hpp"
#include "probe/cmake/plan.hpp"

namespace cudacompat {

// Each target that uses CudaCompat::preflight, followed by the stamp of the CUDA code that it links
// or, if it links none, of the whole project.
std::vector<std::string> preflight_stamps(const Request& request, const TargetGraph& graph,
                                          const Plan& plan);

}  // namespace cudacompat
