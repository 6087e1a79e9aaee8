#include "probe/cmake/configure/planner.hpp"

#include <algorithm>
#include <mutex>

#include "matrix/lists/list_images.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/buildable.hpp"
#include "probe/cmake/configure/list_origin.hpp"
#include "probe/machine/observe.hpp"
#include "probe/plan/target_groups.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

constexpr const char* cmake_list = "CMAKE_CUDA_ARCHITECTURES";

bool is_excluded_from_all(const Request& request, const DescribedTarget& target) {
  if (target.properties.find("EXCLUDE_FROM_ALL"))
    return target.properties.is_on("EXCLUDE_FROM_ALL");
  const Record* folder = &request.folder_of(target);
  while (folder != nullptr && !folder->is_on("EXCLUDE_FROM_ALL"))
    folder = request.parent_of(*folder);
  return folder != nullptr;
}

[[noreturn]] void refuse_target(const Request& request, const std::string& name) {
  std::vector<std::string> names;
  for (const DescribedTarget& target : request.targets) {
    if (target.is_compiled()) names.push_back(target.name());
  }
  const auto near = nearest(name, names);
  throw InputError("'", name, "' in TARGETS is not a program or library that this project builds",
                   near ? concat("; did you mean ", *near, '?') : "");
}

std::vector<const PlannedTarget*> pointers_to(const std::vector<PlannedTarget>& targets) {
  std::vector<const PlannedTarget*> pointers;
  for (const PlannedTarget& target : targets) pointers.push_back(&target);
  return pointers;
}

}  // namespace

Planner::Planner(const Request& request, const TargetGraph& graph, const Toolchain& toolchain,
                 Plan& plan)
    : request_(request), graph_(graph), toolchain_(toolchain), plan_(plan) {}

void Planner::run() {
  read_targets();
  const bool has_cuda_target = !plan_.targets.empty();
  for (Check& check : plan_.checks) {
    cover(check);
    if (!has_cuda_target && check.keywords.list("TARGETS").empty()) add_list_alone(check);
  }
  resolve_choices();
  for (size_t i = 0; i < plan_.targets.size(); ++i) {
    mark_narrowed(plan_.targets[i]);
    plan_.targets[i].origin = origin_of(i);
  }
  for (const ResolvedFlags& resolved : resolved_) plan_.flag_sets.push_back(resolved.set);
  set_aside_broken_lists();
  choose_probed();
}

void Planner::read_targets() {
  const FlagReader reader(request_, graph_);
  for (size_t i = 0; i < request_.targets.size(); ++i) {
    const DescribedTarget& target = request_.targets[i];
    if (graph_.find(target.name()) != i) continue;
    const TargetFlags flags = reader.read(i);
    if (!flags.has_cuda) continue;
    PlannedTarget planned{target.name(),
                          {},
                          {},
                          target.properties.text("TYPE") != "EXECUTABLE",
                          is_excluded_from_all(request_, target)};
    for (const SourceFlags& source : flags.sources) {
      planned.groups.push_back({add_choice(source.choice), false, source.first_source});
    }
    plan_.targets.push_back(std::move(planned));
    sources_[target.name()] = {&target, flags.flags_place};
  }
}

void Planner::add_list_alone(Check& check) {
  FlagChoice choice = folder_choice(request_.cuda_folder());
  if (const auto intended = check.intended(plan_.compiler.toolkit)) {
    choice.architectures = spell(*intended, Spelling::cmake);
    choice.flags.arch.clear();
  }
  const size_t earlier = plan_.targets.size();
  const std::string name = earlier == 0 ? list_alone : concat(list_alone, " of call ", earlier + 1);
  plan_.targets.push_back({name, {{add_choice(choice)}}});
  plan_.targets.back().is_real = false;
  sources_[name] = {nullptr, choice.flags.arch.empty() ? "" : "CMAKE_CUDA_FLAGS"};
  check.targets = {name};
}

// A named target without CUDA sources stands for the CUDA targets that it links.
void Planner::cover(Check& check) {
  const auto named = check.keywords.list("TARGETS");
  if (named.empty()) {
    for (const PlannedTarget& target : plan_.targets) {
      if (target.is_real && target.has_cuda) check.targets.insert(target.name);
    }
  }
  for (const std::string& name : named) {
    const auto index = graph_.find(name);
    if (!index || !request_.targets[*index].is_compiled()) refuse_target(request_, name);
    const DescribedTarget& target = request_.targets[*index];
    check.targets.insert(target.name());
    const PlannedTarget* planned = plan_.find_target(target.name());
    if (planned != nullptr && planned->has_cuda) continue;
    for (const size_t linked : graph_.linked_by(*index).targets) {
      const std::string other = request_.targets[linked].name();
      if (sources_.count(other) != 0) check.targets.insert(other);
    }
    if (planned != nullptr) continue;
    plan_.targets.push_back({target.name(), {}, {}, false, is_excluded_from_all(request_, target)});
    plan_.targets.back().has_cuda = false;
  }
}

size_t Planner::add_choice(const FlagChoice& choice) {
  const auto [place, is_new] = index_of_choice_.try_emplace(choice.key(), choices_.size());
  if (is_new) choices_.push_back(choice);
  return place->second;
}

void Planner::resolve_choices() {
  std::once_flag looked;
  std::vector<Gpu> gpus;
  const NativeGpus native_gpus = [&] {
    std::call_once(looked, [&] { gpus = observe_this_machine().gpus; });
    return gpus;
  };
  resolved_.resize(choices_.size());
  for_each_index(choices_.size(), [&](size_t i) {
    resolved_[i] = resolve_flags(choices_[i], plan_, toolchain_, native_gpus);
  });
}

// A source with flags of its own is narrowed on purpose if it lacks what another source has.
void Planner::mark_narrowed(PlannedTarget& target) const {
  for (SourceGroup& group : target.groups) {
    const auto& images = resolved_[group.flag_set].set.images;
    group.narrowed =
        !group.first_source.empty() &&
        std::any_of(target.groups.begin(), target.groups.end(), [&](const SourceGroup& other) {
          return !lacking_from(images, resolved_[other.flag_set].set.images).empty();
        });
  }
}

ListOrigin Planner::origin_of(size_t planned) {
  const PlannedTarget& target = plan_.targets[planned];
  if (target.groups.empty()) return {};
  const Source& source = sources_.at(target.name);
  const Record& folder =
      source.target ? request_.folder_of(*source.target) : request_.cuda_folder();
  ResolvedFlags& resolved = resolved_[target.groups.front().flag_set];
  const bool in_flags = resolved.fault_is_in_flags || resolved.set.list.spelling != Spelling::cmake;
  if (in_flags && !source.flags_place.empty()) {
    const auto pytorch = origin_in_pytorch(request_, folder, resolved.set.list);
    if (pytorch) resolved.set.list.spelling = Spelling::pytorch;
    return pytorch.value_or(ListOrigin{ListOrigin::Kind::flags, source.flags_place});
  }
  if (resolved.fault_is_in_flags)
    return {ListOrigin::Kind::flags, "NVCC_APPEND_FLAGS or NVCC_PREPEND_FLAGS"};
  resolved.set.list.spelling = Spelling::cmake;
  if (source.target &&
      source.target->properties.text("CUDA_ARCHITECTURES") != folder.text(cmake_list)) {
    return {ListOrigin::Kind::property, target.name};
  }
  const auto [place, is_new] = folder_origins_.try_emplace(&folder);
  if (is_new) place->second = origin_of_variable(request_, folder, cmake_list);
  return place->second;
}

std::vector<Finding> Planner::review(const ListFindings& findings) const {
  std::vector<Finding> found;
  for (const PlannedTarget& group : merge_alike(pointers_to(broken_))) {
    for (const SourceGroup& sources : group.groups) {
      const ResolvedFlags& resolved = resolved_[sources.flag_set];
      PlannedTarget blamed = group;
      if (!sources.first_source.empty())
        blamed.origin = {ListOrigin::Kind::flags, "the options of " + sources.first_source};
      append(found, resolved.fault ? std::vector{findings.unreadable(blamed, *resolved.fault)}
                                   : findings.unbuildable(blamed, resolved.set));
    }
  }
  for (const Check& check : plan_.checks) append(found, compare_with_intent(findings, check));
  return found;
}

// The plan leaves such a target to the build; review() says what is wrong with it.
void Planner::set_aside_broken_lists() {
  std::vector<bool> broken;
  for (const ResolvedFlags& resolved : resolved_) {
    broken.push_back(resolved.fault || find_unbuildable(plan_.code_of(resolved.set, "")));
  }
  const auto is_broken = [&](const SourceGroup& group) { return broken[group.flag_set]; };
  for (PlannedTarget& target : plan_.targets) {
    if (std::none_of(target.groups.begin(), target.groups.end(), is_broken)) continue;
    if (plan_.is_checked(target)) broken_.push_back(target);
    target.groups.clear();
  }
}

std::vector<Finding> Planner::compare_with_intent(const ListFindings& findings,
                                                  const Check& check) const {
  const auto intended = check.intended(plan_.compiler.toolkit);
  const auto& defaults = toolchain_.defaults().images;
  std::vector<const PlannedTarget*> given;
  std::vector<const PlannedTarget*> defaulted;
  for (const PlannedTarget* target : plan_.checked_targets(&check)) {
    if (!target->is_real || check.allows_partial(target->name)) continue;
    const Source& source = sources_.at(target->name);
    const bool is_default = !intended && source.flags_place.empty() && !defaults.empty() &&
                            has_default_list(request_, *source.target, defaults.front().arch);
    (is_default ? defaulted : given).push_back(target);
  }
  std::vector<Finding> found;
  if (intended) {
    found = findings.unbuildable({"ARCHITECTURES", {}, {ListOrigin::Kind::keyword}},
                                 {*intended, images_of(*intended, plan_.compiler.toolkit)});
    if (!found.empty()) return found;
  }
  for (const PlannedTarget& group : merge_alike(defaulted))
    found.push_back(findings.left_at_default(group));
  for (const PlannedTarget& group : merge_alike(given)) {
    const ArchList& list = plan_.flag_sets[group.groups.front().flag_set].list;
    if (intended) {
      append(found, findings.lacking(group, *intended));
    } else if (group.origin.kind == ListOrigin::Kind::variable) {
      if (const auto hidden = overridden_list(request_, list))
        found.push_back(findings.overridden(group, *hidden));
    }
  }
  return found;
}

// The set that most checked targets use comes first; those that none uses are only for preflight.
void Planner::choose_probed() {
  std::vector<size_t> uses(plan_.flag_sets.size());
  for (const PlannedTarget* target : plan_.checked_targets()) {
    for (const SourceGroup& group : target->groups) uses[group.flag_set] += group.narrowed ? 1 : 2;
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    if (uses[i] != 0) plan_.probed.push_back(i);
  }
  std::stable_sort(plan_.probed.begin(), plan_.probed.end(),
                   [&](size_t a, size_t b) { return uses[a] > uses[b]; });
}

}  // namespace cudacompat
