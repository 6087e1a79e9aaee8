#include "probe/cmake/configure/stamps.hpp"

#include <algorithm>
#include <set>

#include "matrix/lists/build_stamp.hpp"

namespace cudacompat {
namespace {

// Code that is picked by architecture at run time need not fit the user's GPU.
void add_needed_sets(std::set<size_t>& sets, const Plan& plan, const PlannedTarget& target) {
  const bool optional = target.is_library && std::any_of(plan.checks.begin(), plan.checks.end(),
                                                         [&](const Check& check) {
                                                           return check.allows_partial(target.name);
                                                         });
  for (const SourceGroup& group : target.groups) {
    if (!optional && !group.narrowed) sets.insert(group.flag_set);
  }
}

std::string stamp_for(const Request& request, const TargetGraph& graph, const Plan& plan,
                      size_t user) {
  std::set<size_t> sets;
  bool links_cuda = false;
  for (const size_t linked : graph.linked_by(user).targets) {
    const PlannedTarget* target = plan.find_target(request.targets[linked].name());
    if (target == nullptr || !target->has_cuda) continue;
    links_cuda = true;
    add_needed_sets(sets, plan, *target);
  }
  for (const PlannedTarget& target : plan.targets) {
    if (!links_cuda) add_needed_sets(sets, plan, target);
  }
  Code code;
  code.toolkit = plan.compiler.toolkit;
  for (const size_t set : sets) code.units.push_back({plan.flag_sets[set].images});
  return build_stamp_of(code);
}

}  // namespace

std::vector<std::string> preflight_stamps(const Request& request, const TargetGraph& graph,
                                          const Plan& plan) {
  std::vector<std::string> stamps;
  const auto preflight = graph.find("CudaCompat::preflight");
  for (size_t i = 0; preflight && i < request.targets.size(); ++i) {
    if (!request.targets[i].is_compiled() || graph.find(request.targets[i].name()) != i) continue;
    const TargetGraph::Closure used = graph.used_by(i);
    if (std::count(used.targets.begin(), used.targets.end(), *preflight) +
            std::count(used.possible.begin(), used.possible.end(), *preflight) ==
        0) {
      continue;
    }
    stamps.push_back(request.targets[i].name());
    stamps.push_back(stamp_for(request, graph, plan, i));
  }
  return stamps;
}

}  // namespace cudacompat
