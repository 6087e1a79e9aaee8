#include "matrix/rules/list_rules.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/image_choice.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

using Images = std::vector<Image>;

constexpr Version first_with_compress_mode{12, 8};

// What the unit lacks of the set of flags that it comes nearest to.
Images lacking_from_own_flags(const Unit& unit, const ListExpectations& expected) {
  std::optional<Images> least;
  for (const RequestedImages& requested : expected.requested) {
    if (requested.narrowed) continue;
    Images lacking = images_lacking(unit, requested.images);
    if (!least || lacking.size() < least->size()) least = std::move(lacking);
  }
  return least.value_or(Images{});
}

// Code with a list of its own only has to run on each of the target's architectures.
Images unserved_by(const Unit& unit, const Images& wanted, std::optional<Version> toolkit) {
  Images unserved = images_lacking(unit, wanted);
  remove_where(unserved, [&](const Image& image) {
    return choose_image(unit.images, toolkit, image.arch.capability()).obstacle != Cause::no_image;
  });
  return unserved;
}

Images wanted_images(const ListExpectations& expected) {
  if (expected.intended) return intended_images(*expected.intended);
  for (const RequestedImages& requested : expected.requested) {
    if (!requested.narrowed) return intended_images(list_of(requested.images));
  }
  return {};
}

void add_lacking(Problem& problem, const Unit& unit, const Images& lacking) {
  if (!lacking.empty()) problem.units.push_back(&unit);
  for (const Image& image : lacking) add_once(problem.names, to_string(image));
}

std::vector<Problem> shortfalls(const Code& code, const Policy& policy) {
  const ListExpectations& expected = code.expected;
  const Images wanted = wanted_images(expected);
  if (wanted.empty() || code.is_nvidias()) return {};
  Problem requested{Cause::lacks_requested,
                    expected.requested_is_complete ? Severity::error : Severity::warning};
  Problem intended{Cause::lacks_intended};
  Problem narrower{Cause::narrower_than_target, Severity::warning};
  for (const Unit& unit : code.units) {
    const bool is_own = unit.role == UnitRole::own && code.provenance == Provenance::named;
    const Images unbuilt = is_own ? lacking_from_own_flags(unit, expected) : Images{};
    add_lacking(requested, unit, unbuilt);
    if (!unbuilt.empty() || is_declared(code, unit, policy.allow_partial)) continue;
    if (is_own && expected.intended) add_lacking(intended, unit, images_lacking(unit, wanted));
    const bool has_own_list =
        !is_own && (unit.role == UnitRole::own || unit.role == UnitRole::dependency);
    if (has_own_list && !has_specific_target(unit)) {
      add_lacking(narrower, unit, unserved_by(unit, wanted, code.toolkit));
    }
  }
  std::vector<Problem> problems{requested, intended, narrower};
  remove_where(problems, [](const Problem& problem) { return problem.units.empty(); });
  return problems;
}

}  // namespace

bool can_build(const Code& code, Version toolkit, Arch arch) {
  if (code.compiler_targets.empty() || code.toolkit != toolkit) {
    return toolkit_supports(toolkit, arch).value_or(true);
  }
  return holds(code.compiler_targets, arch);
}

ArchList buildable_part(const Code& code, ArchList list, Version toolkit) {
  for (ArchEntry& entry : list.entries) {
    if (const auto renamed = renamed_arch(entry.arch);
        renamed && !can_build(code, toolkit, entry.arch)) {
      entry.arch = entry.source = *renamed;
    }
  }
  std::vector<ArchEntry> kept;
  for (ArchEntry entry : list.entries) {
    if (!can_build(code, toolkit, entry.source)) entry.source = entry.arch;
    if (!can_build(code, toolkit, entry.arch)) continue;
    const Arch family{entry.arch.number, Variant::family};
    if (clashes_with_family(entry, list) && can_build(code, toolkit, family)) entry.cubin = false;
    if (entry.cubin || entry.ptx) add_once(kept, entry);
  }
  list.entries = std::move(kept);
  if (toolkit < first_with_compress_mode && toolkit != code.toolkit &&
      list.packing.mode != CompressMode::none) {
    list.packing.mode = CompressMode::toolkit_default;
  }
  return list;
}

bool clashes_with_family(const ArchEntry& entry, const ArchList& list) {
  return entry.cubin && entry.arch.variant == Variant::plain &&
         std::any_of(list.entries.begin(), list.entries.end(), [&](const ArchEntry& other) {
           return other.cubin && other.arch == Arch{entry.arch.number, Variant::family};
         });
}

std::set<Arch> refused_targets(const Code& code) {
  std::set<Arch> refused;
  if (!code.list || !code.toolkit || code.toolkit_is_lower_bound) return refused;
  for (const ArchEntry& entry : code.list->entries) {
    for (const Arch arch : {entry.arch, entry.source}) {
      if (!can_build(code, *code.toolkit, arch)) refused.insert(arch);
    }
    if (clashes_with_family(entry, *code.list)) refused.insert(entry.arch);
  }
  return refused;
}

bool can_be_built(const Code& code) {
  return code.expected.unusable_because.empty() && refused_targets(code).empty();
}

std::vector<Image> images_lacking(const Unit& unit, const std::vector<Image>& wanted) {
  Images lacking = wanted;
  remove_where(lacking, [&](const Image& one) {
    return std::any_of(unit.images.begin(), unit.images.end(), [&](const Image& image) {
      const bool right_kind = image.kind == one.kind || image.kind == ImageKind::lto;
      const bool right_target = image.arch == one.arch || Arch{image.arch.number} == one.arch;
      return image.kind == ImageKind::other || are_alike(image, one) ||
             (right_kind && right_target);
    });
  });
  return lacking;
}

std::vector<Problem> list_problems(const Code& code, const Policy& policy) {
  const ListExpectations& expected = code.expected;
  if (!refused_targets(code).empty()) return {{Cause::list_unbuildable}};
  if (!expected.unusable_because.empty()) return {{Cause::list_unusable}};
  std::vector<Problem> problems = shortfalls(code, policy);
  if (expected.intended || is_declared(code, policy.allow_partial)) return problems;
  if (expected.left_at_default)
    problems.push_back({Cause::list_left_at_default, Severity::warning});
  if (expected.overridden) {
    problems.push_back(
        {Cause::list_overridden, expected.override_fails ? Severity::error : Severity::warning});
  }
  return problems;
}

}  // namespace cudacompat
