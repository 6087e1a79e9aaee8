#include "probe/cmake/plan.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/machine/observe.hpp"

namespace cudacompat {

std::filesystem::path Project::kernel_source(const std::string& name) const {
  return std::filesystem::u8path(settings.text("kernels")) / name;
}

Os Project::target_os() const {
  return settings.text("CMAKE_SYSTEM_NAME") == "Windows" ? Os::windows : Os::gnu_linux;
}

bool Check::requires_bits(int bits, const Project& project) const {
  const auto named = split(keywords.text("BITS"), ";, ");
  if (named.empty()) return bits == project.own_bits();
  return std::find(named.begin(), named.end(), concat(bits)) != named.end();
}

TargetOptions Check::where(const Project& project) const {
  TargetOptions options{keywords.list("GPUS"), keywords.list("DRIVER")};
  if (!options.gpus.empty() && project.is_cross_compiling()) {
    options.os = project.target_os() == Os::windows ? "windows" : "linux";
  }
  const auto base = std::filesystem::u8path(keywords.text("base"));
  for (const std::string& path : keywords.list("MACHINES")) {
    options.machines.push_back((base / std::filesystem::u8path(path)).u8string());
  }
  return options;
}

bool Check::allows_partial(const std::string& target) const {
  const auto globs = allow_partial();
  return std::any_of(globs.begin(), globs.end(),
                     [&](const std::string& glob) { return matches_glob(target, glob); });
}

std::optional<ArchList> Check::intended(Version toolkit) const {
  const std::string text = keywords.text("ARCHITECTURES");
  if (text.empty()) return std::nullopt;
  try {
    const ArchList list = parse_cmake_architectures(text);
    const bool native = list.shorthand == Shorthand::native;
    return expand_list(list, toolkit, native ? observe_this_machine().gpus : std::vector<Gpu>{});
  } catch (const InputError& error) {
    throw InputError("in ARCHITECTURES, ", error.what());
  }
}

bool Plan::requires_bits(int bits) const {
  return std::any_of(checks.begin(), checks.end(),
                     [&](const Check& check) { return check.requires_bits(bits, project); });
}

bool Plan::is_checked(const PlannedTarget& target) const {
  return std::any_of(checks.begin(), checks.end(),
                     [&](const Check& check) { return check.covers(target.name); });
}

std::vector<const PlannedTarget*> Plan::checked_targets(const Check* check) const {
  std::vector<const PlannedTarget*> found;
  for (const PlannedTarget& target : targets) {
    const bool covered = check != nullptr ? check->covers(target.name) : is_checked(target);
    if (covered && !target.groups.empty()) found.push_back(&target);
  }
  return found;
}

const PlannedTarget* Plan::find_target(const std::string& name) const {
  const auto found = std::find_if(targets.begin(), targets.end(),
                                  [&](const PlannedTarget& target) { return target.name == name; });
  return found == targets.end() ? nullptr : &*found;
}

Code Plan::code_of(const FlagSet& flag_set, std::string subject) const {
  Code code;
  code.subject = std::move(subject);
  code.units.push_back({flag_set.images});
  code.toolkit = compiler.toolkit;
  code.list = flag_set.list;
  code.compiler_targets = compiler_targets;
  return code;
}

Code Plan::code_of(const PlannedTarget& target) const {
  Code code = code_of(flag_sets[target.groups.front().flag_set], target.name);
  code.origin = target.origin;
  if (target.groups.size() > 1) code.list.reset();
  code.units.clear();
  for (const SourceGroup& group : target.groups) {
    code.units.push_back({flag_sets[group.flag_set].images,
                          group.narrowed ? UnitRole::narrowed : UnitRole::own, group.first_source});
  }
  return code;
}

}  // namespace cudacompat
