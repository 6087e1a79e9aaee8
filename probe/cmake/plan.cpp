#include "probe/cmake/plan.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/rules/list_rules.hpp"
#include "probe/cmake/cuda_files.hpp"

namespace cudacompat {

std::string PrebuiltLibrary::name_for(const Check& check) const {
  for (const std::string& name : {imported_as, path}) {
    if (name_matches(name, check.allow_partial) || name_matches(name, check.exclude)) return name;
  }
  return std::filesystem::u8path(path).filename().u8string();
}

bool Plan::requires_bits(int bits) const {
  return std::any_of(checks.begin(), checks.end(),
                     [&](const Check& check) { return holds(check.bits, bits); });
}

bool Plan::is_strict() const {
  return std::any_of(checks.begin(), checks.end(),
                     [](const Check& check) { return check.is_strict; });
}

bool Plan::is_checked(size_t target) const {
  return std::any_of(checks.begin(), checks.end(),
                     [&](const Check& check) { return check.targets.count(target) != 0; });
}

std::optional<size_t> Plan::find_target(const std::string& name) const {
  for (size_t index = 0; index < targets.size(); ++index) {
    if (targets[index].name == name) return index;
  }
  return std::nullopt;
}

const PrebuiltLibrary* Plan::runtime_of(const PlannedTarget& target) const {
  for (const size_t index : target.libraries) {
    if (target.kind == PlannedTarget::Kind::linked && is_runtime(libraries[index].path))
      return &libraries[index];
  }
  return nullptr;
}

Code Plan::code_of(const FlagSet& flag_set, std::string subject) const {
  Code code{std::move(subject), {{flag_set.images}}};
  code.toolkit = compiler.value().cuda.toolkit;
  code.list = flag_set.list;
  code.compiler_targets = compiler->targets;
  code.expected.unusable_because = flag_set.unusable_because;
  code.expected.guess = flag_set.guess;
  return code;
}

Code Plan::code_of(const PlannedTarget& target) const {
  Code code;
  std::vector<Unit> units;
  for (const SourceGroup& group : target.groups) {
    code = code_of(flag_sets[group.flag_set], target.name);
    code.origin = target.origin;
    // One list that cannot be built stops the whole target.
    if (!can_be_built(code)) {
      if (!group.first_source.empty())
        code.origin = {ListOrigin::Kind::flags, "the options of " + group.first_source};
      return code;
    }
    units.push_back({flag_sets[group.flag_set].images,
                     group.narrowed ? UnitRole::narrowed : UnitRole::own, group.first_source});
  }
  if (units.size() > 1) code.list.reset();
  code.units = std::move(units);
  code.expected.left_at_default = target.left_at_default;
  code.expected.overridden = target.overridden;
  code.expected.override_fails = override_fails;
  return code;
}

std::vector<Code> Plan::codes_for(const Check& check) const {
  std::vector<size_t> places(targets.size());
  size_t count = 0;
  for (size_t index = 0; index < targets.size(); ++index) {
    if (!targets[index].groups.empty()) places[index] = count++;
  }
  std::vector<Code> codes;
  for (size_t index = 0; index < targets.size(); ++index) {
    const PlannedTarget& target = targets[index];
    if (target.groups.empty()) continue;
    Code& code = codes.emplace_back(code_of(target));
    code.is_hypothetical =
        target.kind == PlannedTarget::Kind::list_alone && has_all_its_targets && !check.intended;
    code.is_background = check.targets.count(index) == 0;
    if (target.kind != PlannedTarget::Kind::list_alone) code.expected.intended = check.intended;
    for (const size_t linked : target.links) {
      if (!targets[linked].groups.empty()) code.loads.push_back(places[linked]);
    }
  }
  return codes;
}

}  // namespace cudacompat
