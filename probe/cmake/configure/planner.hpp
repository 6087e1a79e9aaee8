// Fills a plan with the project's targets, what they link, and which check covers each. It asks the
// compiler once for each set of flags, and decides nothing about any GPU.
#pragma once

#include <vector>

#include "probe/cmake/configure/list_compiler.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/cmake/request/target_graph.hpp"

namespace cudacompat {

// What the configure needs to know beside the plan.
struct PlanNotes {
  std::vector<size_t> described_as;    // for each real target, its index in the request
  bool has_unseen_links = false;       // to a library that is not on disk, or cannot be located
  bool has_generated_sources = false;  // which may hold device code as an array
};

// `compiler` is null if CUDA is not enabled. The libraries are all those on disk, with or without
// CUDA. Throws InputError for a name in TARGETS that is no target.
PlanNotes plan_targets(const Request& request, const TargetGraph& graph,
                       const ListCompiler* compiler, Plan& plan);

}  // namespace cudacompat
