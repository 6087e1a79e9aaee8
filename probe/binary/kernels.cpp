#include "probe/binary/kernels.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/image_choice.hpp"
#include "matrix/tables/architectures.hpp"
#include "probe/binary/decompress.hpp"
#include "probe/binary/demangle.hpp"
#include "probe/binary/image_content.hpp"
#include "probe/binary/kernel_body.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

// By the hash of the symbol.
struct KernelFacts {
  std::string name;
  std::string symbol;  // kept only for a stub
  std::vector<std::string> without_body;
  std::vector<std::string> with_body;
  bool refuses_in_all = true;
};

struct UnitKernels {
  std::map<std::uint32_t, KernelFacts> kernels;
  std::set<const Entry*> read;
};

// FNV-1a. It is stored, so it must not change.
std::uint32_t id_of(std::string_view symbol) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : symbol) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  return hash;
}

bool shows_bodies(const Entry& entry) {
  return entry.image.kind == ImageKind::ptx || entry.image.arch.number >= 70;
}

bool is_readable(const Entry& entry) {
  return can_read_content(entry) && entry.image.content != Content::empty;
}

void read_image(const Entry& entry, const MappedFile* source, UnitKernels& unit) {
  if (!is_readable(entry) || !unit.read.insert(&entry).second) return;
  thread_local Decompressor decompressor;
  const Bytes plain = decompressor.plain_image(entry);
  const std::string image = to_string(entry.image);
  for (const Kernel& kernel : entry.image.kind == ImageKind::cubin ? cubin_kernels(Elf(plain))
                                                                   : ptx_kernels(plain.text())) {
    const auto [place, is_new] = unit.kernels.try_emplace(id_of(kernel.symbol));
    KernelFacts& facts = place->second;
    if (is_new) facts.name = demangle(kernel.symbol);
    if (!shows_bodies(entry)) continue;
    facts.refuses_in_all = facts.refuses_in_all && kernel.body == KernelBody::refuses;
    if (kernel.body != KernelBody::present) facts.symbol = kernel.symbol;
    (kernel.body == KernelBody::present ? facts.with_body : facts.without_body).push_back(image);
  }
  if (source != nullptr) source->release(entry.payload.text());
}

const Entry* cheapest_image(const Container& container) {
  const Entry* best = nullptr;
  const auto cost = [](const Entry& entry) {
    return std::pair(!shows_bodies(entry), entry.plain_size);
  };
  for (const Entry& entry : container.entries) {
    if (is_readable(entry) && (best == nullptr || cost(entry) < cost(*best))) best = &entry;
  }
  return best;
}

// Whether some GPU would get an image although a newer one is not too new for it.
bool can_pass_over_newer_image(const Unit& unit) {
  return unit.images.size() > 1 &&
         std::any_of(architectures().begin(), architectures().end(), [&](const Architecture& row) {
           const Image* picked = choose_image(unit.images, {}, row.capability).image;
           return picked != nullptr &&
                  std::any_of(unit.images.begin(), unit.images.end(), [&](const Image& image) {
                    return picked->arch.number < image.arch.number &&
                           image.arch.number <= row.capability.number;
                  });
         });
}

bool only_refuses(const KernelFacts& facts) {
  return facts.refuses_in_all && !facts.without_body.empty();
}

// The templates of which every instance refuses, in every image that has been read.
std::set<std::string> refusing_templates(const std::vector<UnitKernels>& units) {
  std::set<std::string> names;
  for (const UnitKernels& unit : units) {
    for (const auto& [id, facts] : unit.kernels) {
      if (only_refuses(facts)) names.insert(facts.name);
    }
  }
  for (const UnitKernels& unit : units) {
    for (const auto& [id, facts] : unit.kernels) {
      if (!only_refuses(facts)) names.erase(facts.name);
    }
  }
  return names;
}

std::vector<int> architectures_named_in(const std::string& symbol) {
  const std::string text = lowercase(symbol);
  std::vector<int> named;
  for (const Architecture& row : architectures()) {
    const int number = row.capability.number;
    const bool is_named = contains(text, concat("sm", number)) ||
                          contains(text, concat("sm_", number)) ||
                          (row.generation.size() > 3 && contains(text, lowercase(row.generation)));
    if (is_named && number >= 30) named.push_back(number);
  }
  return named;
}

void store(UnitKernels&& found, const std::set<std::string>& refusing, Unit& unit) {
  std::set<std::string> names;
  for (auto& [id, facts] : found.kernels) {
    unit.kernel_ids.push_back(id);
    if (!facts.without_body.empty()) {
      const bool refuses = refusing.count(facts.name) != 0;
      unit.stubs.push_back({id, facts.name, std::move(facts.without_body),
                            std::move(facts.with_body), refuses,
                            refuses ? architectures_named_in(facts.symbol) : std::vector<int>{}});
    }
    names.insert(std::move(facts.name));
  }
  unit.kernels.assign(names.begin(), names.end());
}

}  // namespace

void read_kernels(std::vector<ContainerUnit>& units, KernelReading reading,
                  const MappedFile* source) {
  if (reading == KernelReading::none) return;
  std::vector<UnitKernels> found(units.size());
  const auto read_all = [&](size_t index) {
    for (const Entry& entry : units[index].container->entries)
      read_image(entry, source, found[index]);
  };
  for_each_index(units.size(), [&](size_t index) {
    const Unit& unit = units[index].unit;
    if (unit.role == UnitRole::nvidia || unit.role == UnitRole::device_runtime) return;
    if (reading == KernelReading::to_compare || can_pass_over_newer_image(unit))
      return read_all(index);
    if (const Entry* entry = cheapest_image(*units[index].container))
      read_image(*entry, source, found[index]);
  });
  const std::set<std::string> suspects = refusing_templates(found);
  for_each_index(suspects.empty() ? 0 : units.size(), [&](size_t index) {
    const auto is_suspect = [&](const auto& kernel) {
      return suspects.count(kernel.second.name) != 0;
    };
    if (std::any_of(found[index].kernels.begin(), found[index].kernels.end(), is_suspect))
      read_all(index);
  });
  const std::set<std::string> refusing = suspects.empty() ? suspects : refusing_templates(found);
  for (size_t index = 0; index < units.size(); ++index)
    store(std::move(found[index]), refusing, units[index].unit);
}

}  // namespace cudacompat
