#include "matrix/findings/list_advice.hpp"

#include <algorithm>
#include <set>

#include "matrix/findings/list_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/release/diff.hpp"
#include "matrix/rules/code_rules.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using ImageKey = std::pair<ImageKind, Arch>;

Finding warning(FindingCode code, std::string headline, std::string explanation) {
  return {code, Severity::warning, std::move(headline), {}, std::move(explanation)};
}

Fix change_to(const ArchList& list, const Code& code) { return {how_to_change(list, code.origin)}; }

// Keeps the images for which `keep` is true. `keep` sees them in the list's order.
template <typename Keep>
ArchList filtered(ArchList list, Keep keep) {
  std::vector<ArchEntry> kept;
  for (ArchEntry entry : list.entries) {
    const ArchEntry whole = entry;
    entry.cubin = entry.cubin && keep(ImageKey{ImageKind::cubin, entry.arch}, whole);
    entry.ptx = entry.ptx && keep(ImageKey{ImageKind::ptx, entry.arch}, whole);
    if (!entry.cubin) entry.source = entry.arch;
    if (entry.cubin || entry.ptx) kept.push_back(entry);
  }
  list.entries = std::move(kept);
  return list;
}

std::string name_of(ImageKey image) { return to_string(Image{image.first, image.second}); }

std::optional<Finding> duplicates(const Code& code) {
  std::set<ImageKey> seen;
  std::set<Arch> repeated;
  const ArchList once = filtered(*code.list, [&](ImageKey image, const ArchEntry&) {
    const bool first = seen.insert(image).second;
    if (!first) repeated.insert(image.second);
    return first;
  });
  if (repeated.empty()) return std::nullopt;
  Finding finding =
      warning(FindingCode::arch_duplicate,
              concat("the list names ", join(repeated, ", "), " more than once"),
              "A repeat adds no GPU, and often stands where another number was meant.");
  finding.fixes = {change_to(once, code)};
  return finding;
}

const Image* image_for_future_gpus(const Code& code) {
  return choose_image(code.units.front().images, code.toolkit, future_gpu().capability).image;
}

// Nothing while a GPU fails: the list is about to change anyway.
std::optional<std::set<ImageKey>> picked_images(const Code& code,
                                                const std::vector<TargetGpu>& gpus) {
  std::set<ImageKey> picked;
  for (const TargetGpu& target : gpus) {
    const Assessment assessment = assess(code, target);
    const Image* image = assessment.image;
    if (assessment.fails() || image == nullptr) return std::nullopt;
    picked.insert({image->kind, image->arch});
  }
  return picked;
}

// An entry counts as used if either of its images is. The PTX for future GPUs always stays,
// and with it the cubin that PyTorch's spelling cannot leave out.
std::optional<Finding> unused_entries(const Code& code, const std::vector<TargetGpu>& gpus) {
  const auto picked = picked_images(code, gpus);
  if (!picked) return std::nullopt;
  const Image* future = image_for_future_gpus(code);
  const auto serves_future = [&](ImageKey image) {
    const bool comes_with_it =
        image.first == ImageKind::ptx || code.list->spelling == Spelling::pytorch;
    return future != nullptr && image.second == future->arch && comes_with_it;
  };
  std::vector<std::string> unused;
  const ArchList shorter = filtered(*code.list, [&](ImageKey image, const ArchEntry& entry) {
    const bool used = picked->count({ImageKind::cubin, entry.arch}) != 0 ||
                      picked->count({ImageKind::ptx, entry.arch}) != 0 || serves_future(image);
    if (!used && std::count(unused.begin(), unused.end(), name_of(image)) == 0) {
      unused.push_back(name_of(image));
    }
    return used;
  });
  if (unused.empty()) return std::nullopt;
  Finding finding =
      warning(FindingCode::arch_unused, concat("no target GPU uses ", join(unused, ", ")),
              "Each image adds to the build time and to the size of the binary.");
  finding.fixes = {change_to(shorter, code)};
  return finding;
}

std::optional<Version> next_major_toolkit(Version toolkit) {
  for (const Version other : released_toolkits()) {
    if (other.major > toolkit.major) return other;
  }
  return std::nullopt;
}

std::optional<Finding> dropped_next(const Code& code, const std::vector<TargetGpu>& gpus) {
  const auto next = next_major_toolkit(*code.toolkit);
  if (!next) return std::nullopt;
  const auto is_dropped = [&](Capability capability) {
    const Architecture* architecture = find_architecture(capability);
    return architecture != nullptr && architecture->last_toolkit.value_or(*next) < *next;
  };
  std::set<Arch> dropped;
  for (const ArchEntry& entry : code.list->entries) {
    if (is_dropped(entry.arch.capability())) dropped.insert(entry.arch);
  }
  if (dropped.empty()) return std::nullopt;
  std::vector<TargetGpu> affected;
  std::copy_if(gpus.begin(), gpus.end(), std::back_inserter(affected),
               [&](const TargetGpu& target) { return is_dropped(target.gpu->capability); });
  return warning(FindingCode::arch_deprecated,
                 concat("CUDA ", *next, " drops ", join(dropped, ", ")),
                 affected.empty() ? "The list will have to change with that toolkit."
                                  : concat("To keep serving ", gpu_names(affected),
                                           ", keep a CUDA ", code.toolkit->major, " build."));
}

// PyTorch's spelling has no PTX without its cubin, so the PTX joins an entry where it can.
ArchList with_forward_ptx(const Code& code) {
  ArchList list = *code.list;
  const auto order = [](const ArchEntry& entry) {
    return std::make_pair(entry.arch.number, entry.arch.variant == Variant::plain);
  };
  ArchEntry& newest = *std::max_element(list.entries.begin(), list.entries.end(),
                                        [&](auto& a, auto& b) { return order(a) < order(b); });
  if (newest.arch.variant == Variant::plain) {
    newest.ptx = true;
  } else {
    const bool with_cubin =
        list.spelling == Spelling::pytorch && newest.arch.variant == Variant::specific;
    list.entries.push_back({{newest.arch.number}, with_cubin, true});
  }
  return list;
}

std::optional<Finding> no_forward_ptx(const Code& code) {
  if (image_for_future_gpus(code) != nullptr) return std::nullopt;
  Finding finding = warning(FindingCode::no_forward_ptx, "the list has no PTX for future GPUs",
                            "Only PTX without an a or f suffix runs on a newer major version.");
  finding.fixes = {change_to(with_forward_ptx(code), code)};
  return finding;
}

bool is_for_release(const std::vector<Machine>& machines) {
  return std::any_of(machines.begin(), machines.end(), [](const Machine& machine) {
    return machine.described || !machine.hosts.empty();
  });
}

}  // namespace

std::vector<Finding> advise_on_list(const Code& code, const std::vector<Machine>& machines) {
  if (!can_be_built(code)) return {};
  std::vector<Finding> findings;
  const auto add = [&](std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
  };
  add(duplicates(code));
  if (!is_for_release(machines)) return findings;
  const std::vector<TargetGpu> gpus = target_gpus(machines);
  if (!gpus.empty()) add(unused_entries(code, gpus));
  add(dropped_next(code, gpus));
  add(no_forward_ptx(code));
  return findings;
}

}  // namespace cudacompat
