#include "matrix/release/suggest.hpp"

#include <algorithm>
#include <iterator>

#include "matrix/lists/list_images.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/code_rules.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using Targets = std::vector<TargetGpu>;

bool runs_natively(const Code& code, const TargetGpu& target) {
  const Assessment assessment = assess(code, target);
  return assessment.support == Support::native && !assessment.find(Cause::unconfirmed_image);
}

Targets served_by(const Code& code, const Targets& targets, bool wanted = true) {
  Targets chosen;
  std::copy_if(targets.begin(), targets.end(), std::back_inserter(chosen),
               [&](const TargetGpu& target) { return runs_natively(code, target) == wanted; });
  return chosen;
}

// Each cubin of this toolkit that runs on the GPU, the nearest first.
std::vector<Code> cubins_for(const TargetGpu& target, Version toolkit) {
  std::vector<Code> cubins;
  const Capability gpu = target.gpu->capability;
  for (Arch arch{gpu.number}; arch.number >= 10 * gpu.major_number(); --arch.number) {
    const bool exists = arch.number == gpu.number || arch.number % 10 == 0 ||
                        find_architecture(arch.capability()) != nullptr;
    if (!exists || !can_build({}, toolkit, arch)) continue;
    Code code = code_of({{{arch, true, false}}}, toolkit, "");
    if (runs_natively(code, target)) cubins.push_back(std::move(code));
  }
  return cubins;
}

// A cubin serves a run of capabilities from its own upwards, so it is never wrong to take, for the
// oldest GPU that is left, the one that serves most. Of equals, the nearest makes the best code.
ArchList smallest_list(Targets left, Version toolkit) {
  ArchList list;
  while (!left.empty()) {
    const std::vector<Code> cubins = cubins_for(left.front(), toolkit);
    const auto best = std::max_element(cubins.begin(), cubins.end(), [&](auto& a, auto& b) {
      return served_by(a, left).size() < served_by(b, left).size();
    });
    list.entries.push_back(best->list->entries.front());
    left = served_by(*best, left, false);
  }
  std::sort(list.entries.begin(), list.entries.end(),
            [](const ArchEntry& a, const ArchEntry& b) { return a.arch < b.arch; });
  list.entries.back().ptx = true;
  return list;
}

bool serves_all(const ArchList& list, Version toolkit, const Targets& targets) {
  const Code code = code_of(list, toolkit, "");
  const auto buildable = [&](const ArchEntry& entry) { return can_build({}, toolkit, entry.arch); };
  return std::all_of(list.entries.begin(), list.entries.end(), buildable) &&
         std::all_of(targets.begin(), targets.end(),
                     [&](const TargetGpu& target) { return runs_natively(code, target); });
}

std::optional<Version> newest_toolkit_for(const TargetGpu& target,
                                          const std::vector<Version>& toolkits) {
  const auto found = std::find_if(toolkits.rbegin(), toolkits.rend(), [&](Version toolkit) {
    return !cubins_for(target, toolkit).empty();
  });
  return found == toolkits.rend() ? std::nullopt : std::optional(*found);
}

// Moves every GPU that the toolkit serves from `left` into a build.
SuggestedBuild take_build(Version toolkit, Targets& left, const std::vector<Version>& toolkits) {
  const auto served = std::stable_partition(left.begin(), left.end(), [&](const TargetGpu& target) {
    return cubins_for(target, toolkit).empty();
  });
  SuggestedBuild build{toolkit, {}, Targets(served, left.end()), {}};
  left.erase(served, left.end());
  build.list = smallest_list(build.gpus, toolkit);
  std::copy_if(toolkits.begin(), toolkits.end(), std::back_inserter(build.toolkits),
               [&](Version other) { return serves_all(build.list, other, build.gpus); });
  return build;
}

}  // namespace

// Each GPU is served by a run of toolkits. Taking the run that ends first needs the fewest builds.
Suggestion suggest(const std::vector<Machine>& machines, std::optional<Version> toolkit,
                   Spelling spelling) {
  const std::vector<Version> toolkits = toolkit ? std::vector{*toolkit} : released_toolkits();
  Suggestion plan{{}, target_gpus(machines)};
  remove_where(plan.unserved,
               [&](const TargetGpu& target) { return is_display_board(target, toolkit); });
  // Forcing JIT is for debugging one run, and must not shape a release.
  for (TargetGpu& target : plan.unserved) target.jit = {};
  while (true) {
    std::optional<Version> first_to_end;
    for (const TargetGpu& target : plan.unserved) {
      const auto newest = newest_toolkit_for(target, toolkits);
      if (newest) first_to_end = std::min(*newest, first_to_end.value_or(*newest));
    }
    if (!first_to_end) return plan;
    plan.builds.push_back(take_build(*first_to_end, plan.unserved, toolkits));
    plan.builds.back().list.spelling = spelling;
  }
}

}  // namespace cudacompat
