#include "probe/cmake/configure/stamps.hpp"

#include <algorithm>
#include <numeric>

#include "matrix/lists/build_stamp.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

std::string stamp_for(const Plan& plan, size_t user, bool has_unseen_links) {
  std::vector<size_t> parts = plan.targets[user].links;
  if (plan.targets[user].may_have_code()) parts.push_back(user);
  if (parts.empty()) {
    parts.resize(plan.targets.size());
    std::iota(parts.begin(), parts.end(), 0);
  }
  Code code;
  code.toolkit = plan.compiler.value().cuda.toolkit;
  bool& is_complete = code.expected.requested_is_complete;
  const auto is_nvidias = [&](size_t index) {
    return find_nvidia_library(plan.libraries[index].path) != nullptr;
  };
  const std::vector<size_t>& libraries = plan.targets[user].libraries;
  is_complete = !has_unseen_links && std::all_of(libraries.begin(), libraries.end(), is_nvidias);
  for (const size_t index : parts) {
    const PlannedTarget& target = plan.targets[index];
    if (target.kind == PlannedTarget::Kind::images) continue;
    Code part = plan.code_of(target);
    is_complete = is_complete && !target.has_unseen_code && can_be_built(part);
    if (!can_be_built(part)) continue;
    for (Unit& unit : part.units) {
      unit.library = target.name;
      if (index != user && unit.role == UnitRole::own) unit.role = UnitRole::dependency;
    }
    append(code.units, std::move(part.units));
  }
  std::vector<std::string> allow_partial;
  for (const Check& check : plan.checks) append(allow_partial, check.allow_partial);
  return build_stamp_of(code, allow_partial);
}

}  // namespace

std::vector<std::string> preflight_stamps(const TargetGraph& graph, const Plan& plan,
                                          const PlanNotes& notes) {
  const auto preflight = graph.find("CudaCompat::preflight");
  if (!preflight || !plan.compiler) return {};
  std::vector<std::string> stamps;
  for (size_t index = 0; index < notes.described_as.size(); ++index) {
    const TargetGraph::Closure used = graph.used_by(notes.described_as[index]);
    if (!holds(used.targets, *preflight) && !holds(used.possible, *preflight)) continue;
    stamps.push_back(plan.targets[index].name);
    stamps.push_back(stamp_for(plan, index, notes.has_unseen_links));
  }
  return stamps;
}

}  // namespace cudacompat
