// Finds CUDA headers and runtimes that belong to another toolkit than the compiler.
#pragma once

#include <optional>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/cmake/configure/list_compiler.hpp"
#include "probe/cmake/request/target_graph.hpp"

namespace cudacompat {

// `users` are the targets that hold or link checked CUDA code.
std::optional<Finding> check_toolkit_mix(const Request& request, const TargetGraph& graph,
                                         const std::vector<size_t>& users,
                                         const ListCompiler& compiler);

}  // namespace cudacompat
