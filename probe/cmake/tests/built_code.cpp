#include "probe/cmake/tests/built_code.hpp"

#include <algorithm>

#include "matrix/findings/project_summary.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/rules/list_rules.hpp"
#include "probe/cmake/cuda_files.hpp"
#include "probe/cmake/tests/container_sources.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Kind = PlannedTarget::Kind;

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code absent;
  return fs::equivalent(fs::u8path(a), fs::u8path(b), absent);
}

bool is_archive(const std::string& path) {
  return ends_with(path, ".a") || ends_with(path, ".lib");
}

ContainerSources sources_of(const Plan& plan, const Locations& locations, const Check& check,
                            const PlannedTarget& target) {
  ContainerSources sources;
  if (target.kind == Kind::images || target.kind == Kind::external) return sources;
  for (const std::string& object : locations.objects_of(target)) sources.add_own_object(object);
  for (const size_t index : target.links) {
    const PlannedTarget& linked = plan.targets[index];
    const bool is_inside = linked.kind == Kind::objects ||
                           (linked.kind == Kind::archive && target.kind == Kind::linked);
    if (!is_inside) continue;
    for (const std::string& file : locations.outputs_of(linked))
      sources.add_linked(file, linked.name);
  }
  for (const size_t index : target.libraries) {
    const PrebuiltLibrary& library = plan.libraries[index];
    const bool is_inside = target.kind == Kind::linked && is_archive(library.path) &&
                           find_nvidia_library(library.path) == nullptr;
    if (is_inside) sources.add_linked(library.path, library.name_for(check));
  }
  return sources;
}

// A project may leave it to the installation to put its shared libraries where they are found.
std::vector<std::string> folders_of_linked_libraries(const Plan& plan, const Locations& locations,
                                                     const PlannedTarget& target) {
  std::vector<std::string> folders;
  for (const size_t index : target.shared_links) {
    if (!locations.is_built(plan.targets[index])) continue;
    add_once(
        folders,
        fs::u8path(locations.outputs_of(plan.targets[index]).front()).parent_path().u8string());
  }
  return folders;
}

// A unit is a narrowed source's if it has all that such flags ask for, and not what the others do.
void mark_narrowed(const Plan& plan, const PlannedTarget& maker, Unit& unit) {
  const auto has_group = [&](bool narrowed) {
    return std::any_of(maker.groups.begin(), maker.groups.end(), [&](const SourceGroup& group) {
      return group.narrowed == narrowed &&
             images_lacking(unit, plan.flag_sets[group.flag_set].images).empty();
    });
  };
  if (has_group(true) && !has_group(false)) unit.role = UnitRole::narrowed;
}

// The target whose sources a unit of `holder` was compiled from, as far as that is known.
const PlannedTarget* maker_of(const Plan& plan, const PlannedTarget& holder, const Unit& unit) {
  if (unit.role == UnitRole::own) return &holder;
  const auto index =
      unit.role == UnitRole::dependency ? plan.find_target(unit.library) : std::nullopt;
  return index ? &plan.targets[*index] : nullptr;
}

void attribute(const Plan& plan, const PlannedTarget& holder, Code& code) {
  code.subject = holder.name;
  code.origin = holder.origin;
  std::vector<Image> images;
  for (Unit& unit : code.units) {
    const PlannedTarget* maker = maker_of(plan, holder, unit);
    if (maker == nullptr) continue;
    mark_narrowed(plan, *maker, unit);
    if (images.empty()) images = unit.images;
    if (code.origin.kind == ListOrigin::Kind::unknown) code.origin = maker->origin;
    if (!plan.compiler || !maker->has_cuda_sources || holder.kind == Kind::images) continue;
    code.toolkit = std::max(plan.compiler->cuda.toolkit, code.toolkit.value_or(Version{}));
    code.toolkit_is_lower_bound = false;
  }
  if (code.origin.kind == ListOrigin::Kind::unknown)
    code.origin = origin_among(plan.options, architectures_in(images)).value_or(code.origin);
}

// An object library is many files, but one subject.
Code merge(std::vector<Code> files) {
  if (files.size() == 1) return std::move(files.front());
  Code merged;
  for (Code& file : files) {
    append(merged.units, std::move(file.units));
    merged.container_count += file.container_count;
    merged.toolkit = std::max(merged.toolkit, file.toolkit);
    merged.toolkit_is_lower_bound = true;
    merged.was_offered_to_driver = merged.was_offered_to_driver || file.was_offered_to_driver;
  }
  return merged;
}

// A shared library answers to its target's name.
void attribute_dependency(const Plan& plan, const Locations& locations, const Check& check,
                          const PlannedTarget& target, Code& code) {
  for (const size_t index : target.libraries) {
    const PrebuiltLibrary& library = plan.libraries[index];
    if (!is_same_file(library.path, code.file)) continue;
    code.is_background = name_matches(library.name_for(check), check.exclude);
    if (!name_matches(library.name_for(check), check.allow_partial)) continue;
    for (Unit& unit : code.units) unit.library = library.name_for(check);
  }
  code.is_background = code.is_background || name_matches(code.subject, check.exclude);
  for (const size_t index : target.shared_links) {
    const PlannedTarget& other = plan.targets[index];
    if (!locations.is_built(other) || !is_same_file(locations.outputs_of(other).front(), code.file))
      continue;
    attribute(plan, other, code);
    code.is_background = code.is_background || name_matches(other.name, check.exclude);
  }
}

// One of each kind is enough to show what else runs, and what uses the target.
void add_background(const Plan& plan, const Locations& locations, size_t index,
                    std::vector<Code>& codes) {
  std::set<std::string> kinds;
  const bool has_variants = plan.targets[index].kind == Kind::images;
  for (const PlannedTarget& other : plan.targets) {
    if (&other == &plan.targets[index] || other.kind == Kind::list_alone) continue;
    const bool uses_target = holds(other.links, index);
    std::string kind = uses_target ? "user" : "";
    for (const SourceGroup& group : other.groups)
      kind += concat(' ', group.flag_set, group.narrowed ? "n" : "");
    if (has_variants && other.kind == Kind::images && locations.is_built(other)) {
      Code& variant = codes.emplace_back(merge(read_audit(locations.outputs_of(other), {}).codes));
      variant.subject = other.name;
      variant.package = codes.front().package;
    } else if (!other.groups.empty() && kinds.insert(kind).second) {
      codes.push_back(plan.code_of(other));
      if (uses_target) codes.back().loads = {0};
    } else {
      continue;
    }
    codes.back().is_background = true;
  }
}

}  // namespace

size_t BuiltTarget::unit_count() const {
  size_t count = 0;
  for (size_t index = 0; index < own_count; ++index) count += codes[index].units.size();
  return count;
}

BuiltTarget read_built_target(const Plan& plan, const Locations& locations, const fs::path& work,
                              const Check& check, size_t index) {
  const PlannedTarget& target = plan.targets[index];
  std::vector<std::string> files = locations.outputs_of(target);
  if (target.kind == Kind::external) {
    const std::set<std::string> with_cuda = files_with_cuda(files, work);
    files.assign(with_cuda.begin(), with_cuda.end());
  }
  const ContainerSources sources = sources_of(plan, locations, check, target);
  ScanOptions scan;
  scan.exclude = target.kind == Kind::external ? check.exclude : std::vector<std::string>{};
  scan.library_paths = folders_of_linked_libraries(plan, locations, target);
  scan.read.kernels = KernelReading::to_judge;
  scan.read.label = [&](Container& container) { sources.label(container); };
  Audit audit = read_audit(files, scan);
  BuiltTarget built{std::move(audit.codes),
                    audit.given_count,
                    sources.tells_apart() || target.kind != Kind::linked,
                    {},
                    reading_report(audit)};
  for (size_t dependency = built.own_count; dependency < built.codes.size(); ++dependency) {
    Code& code = built.codes[dependency];
    // The labels are for the target's own file.
    for (Unit& unit : code.units) {
      if (unit.role == UnitRole::dependency && unit.library.empty()) unit.role = UnitRole::own;
    }
    attribute_dependency(plan, locations, check, target, code);
    const auto other = plan.find_target(code.subject);
    if (other && plan.is_checked(*other)) built.tested_elsewhere.insert(code.file);
  }
  return built;
}

std::vector<Code> codes_in_project(const Plan& plan, const Locations& locations, const Check& check,
                                   size_t index, BuiltTarget& built) {
  const PlannedTarget& target = plan.targets[index];
  std::vector<Code> codes = std::move(built.codes);
  if (target.kind != Kind::external) {
    // Only a target of one file loads anything, so no index moves.
    const auto own_end = codes.begin() + static_cast<long>(built.own_count);
    Code own = merge({std::make_move_iterator(codes.begin()), std::make_move_iterator(own_end)});
    remove_where(own.units,
                 [&](const Unit& unit) { return name_matches(unit.library, check.exclude); });
    attribute(plan, target, own);
    // Images for one architecture each are variants, of which a program loads the best.
    if (target.kind == Kind::images) own.package.id = whole_project;
    codes.insert(codes.erase(codes.begin(), own_end), std::move(own));
  }
  for (Code& code : codes) {
    code.expected.intended = target.kind == Kind::images ? std::nullopt : check.intended;
    code.expected.requested_is_complete = built.tells_own_code_apart && !target.has_unseen_code;
    for (const SourceGroup& group : target.groups)
      code.expected.requested.push_back({plan.flag_sets[group.flag_set].images, group.narrowed});
  }
  add_background(plan, locations, index, codes);
  return codes;
}

}  // namespace cudacompat
