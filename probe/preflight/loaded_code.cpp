#include "probe/preflight/loaded_code.hpp"

#include <algorithm>
#include <map>

#include "matrix/lists/list_images.hpp"
#include "probe/binary/cubin.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/units.hpp"

// The data is searched whole, so the search passes over the guards between variables.
#if defined(__GNUC__) || defined(__clang__)
#define CUDACOMPAT_UNGUARDED __attribute__((no_sanitize("address", "thread"), noinline))
#else
#define CUDACOMPAT_UNGUARDED
#endif

namespace cudacompat {
namespace {

// What nvcc's start-up code hands to the runtime for each container.
struct FatbinRecord {
  static constexpr std::uint32_t expected_magic = 0x466243b1;
  static constexpr std::uint32_t of_link_step = 2;

  std::uint32_t magic;
  std::uint32_t version;
  const char* container;
  const char* const* inputs;  // of a link step; the last is null
};

CUDACOMPAT_UNGUARDED const FatbinRecord* next_record(const char* from, const char* end) {
  constexpr size_t step = alignof(FatbinRecord);
  from += (step - reinterpret_cast<std::uintptr_t>(from) % step) % step;
  for (; end - from >= static_cast<std::ptrdiff_t>(sizeof(FatbinRecord)); from += step) {
    const auto* record = reinterpret_cast<const FatbinRecord*>(from);
    const bool has_version = record->version == 1 || record->version == FatbinRecord::of_link_step;
    if (record->magic == FatbinRecord::expected_magic && has_version) return record;
  }
  return nullptr;
}

// From the address to the end of its part, or nothing if it lies outside the module.
Bytes bytes_at(const void* address, const LoadedModule& module) {
  for (const Bytes part : module.parts) {
    const auto offset = reinterpret_cast<std::uintptr_t>(address) -
                        reinterpret_cast<std::uintptr_t>(part.text().data());
    if (offset < part.size()) return part.from(offset);
  }
  return {};
}

void place_containers(const FatbinRecord& record, const LoadedModule& module,
                      std::map<const char*, Placement>& placements) {
  if (!bytes_at(record.container, module).has_at(0, fatbin_magic)) return;
  placements.try_emplace(record.container, Placement::ordinary);
  if (record.version != FatbinRecord::of_link_step) return;
  placements[record.container] = Placement::link_step;
  for (const char* const* input = record.inputs;
       bytes_at(input, module).holds(0, sizeof *input) && *input != nullptr; ++input) {
    placements[*input] = Placement::relocatable;
  }
}

// Preflight cannot decompress, so the plain cubins speak for the container.
bool is_empty(const Container& container) {
  bool has_plain_cubin = false;
  for (const Entry& entry : container.entries) {
    if (entry.image.kind != ImageKind::cubin || entry.image.compression != Compression::none)
      continue;
    if (cubin_has_code(Elf(entry.payload))) return false;
    has_plain_cubin = true;
  }
  return has_plain_cubin;
}

HostFile file_of(const LoadedModule& module) {
  std::map<const char*, Placement> placements;
  for (const Bytes data : module.data) {
    const char* at = data.text().data();
    while (const FatbinRecord* record = next_record(at, data.text().data() + data.size())) {
      place_containers(*record, module, placements);
      at = reinterpret_cast<const char*>(record + 1);
    }
  }
  const bool has_inputs = std::any_of(placements.begin(), placements.end(), [](const auto& placed) {
    return placed.second == Placement::relocatable;
  });
  HostFile file{{}, true};
  for (const auto& [address, placement] : placements) {
    Container container;
    container.placement = placement;
    if (!read_found_container(bytes_at(address, module), container)) continue;
    if (placement == Placement::link_step ? has_inputs : !is_empty(container)) {
      file.containers.push_back(std::move(container));
    }
  }
  return file;
}

bool has_same_targets(const Unit& a, const Unit& b) {
  return lacking_from(a.images, b.images).empty() && lacking_from(b.images, a.images).empty();
}

}  // namespace

void add_loaded_units(const std::vector<LoadedModule>& modules, Code& code) {
  const size_t stamped = code.units.size();
  Version toolkit;
  for (const LoadedModule& module : modules) {
    const HostFile file = file_of(module);
    for (ContainerUnit& found : units_of(file)) {
      for (const Entry& entry : found.container->entries)
        toolkit = std::max(toolkit, entry.toolkit);
      bool is_known = false;
      for (size_t index = 0; index < code.units.size() && !is_known; ++index) {
        const Unit& unit = code.units[index];
        const bool has_intent =
            index < stamped && (unit.role == UnitRole::narrowed || !unit.library.empty());
        is_known =
            has_intent ? has_same_targets(unit, found.unit) : unit.images == found.unit.images;
      }
      if (!is_known) code.units.push_back(std::move(found.unit));
    }
  }
  if (code.toolkit || toolkit == Version{}) return;
  code.toolkit = toolkit;
  code.toolkit_is_lower_bound = true;
}

}  // namespace cudacompat
