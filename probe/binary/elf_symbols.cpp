#include "probe/binary/elf_symbols.hpp"

#include <map>

#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

enum SectionType : std::uint32_t {
  dynamic_symbols = 11,
  version_definitions = 0x6ffffffd,
  version_needs = 0x6ffffffe,
  symbol_versions = 0x6fffffff,
};

constexpr std::uint16_t base_version_flag = 1;
constexpr std::uint16_t version_index_mask = 0x7fff;

struct SymbolVersion {
  std::string_view name;
  std::string_view library;
  bool is_nvidias = false;
};

using Versions = std::map<std::uint16_t, SymbolVersion>;

// Each record gives the distance to the next, or 0. `budget` keeps a corrupt table's cost linear.
template <typename Visit>
void follow_chain(Bytes rest, std::uint64_t next_field, std::uint64_t& budget, const Visit& visit) {
  for (; !rest.empty() && budget > 0; rest = rest.from(rest.u32(next_field))) {
    --budget;
    visit(rest);
    if (rest.u32(next_field) == 0) return;
  }
}

Versions read_versions(const Elf& elf) {
  Versions versions;
  std::uint64_t budget = version_index_mask;
  for (const ElfSection& section : elf.sections()) {
    if (section.type != version_definitions && section.type != version_needs) continue;
    const Bytes names = elf.linked_bytes(section);
    if (section.type == version_definitions) {
      follow_chain(section.bytes, 16, budget, [&](Bytes definition) {
        if (definition.u16(2) & base_version_flag) return;
        versions[definition.u16(4)] = {names.name_at(definition.u32(definition.u32(12)))};
      });
      continue;
    }
    follow_chain(section.bytes, 12, budget, [&](Bytes need) {
      const std::string_view library = names.name_at(need.u32(4));
      const bool is_nvidias = find_nvidia_library(library) != nullptr;
      follow_chain(need.from(need.u32(8)), 12, budget, [&](Bytes version) {
        versions[version.u16(6)] = {names.name_at(version.u32(8)), library, is_nvidias};
      });
    });
  }
  return versions;
}

const ElfSection* section_of_type(const Elf& elf, SectionType type) {
  for (const ElfSection& section : elf.sections()) {
    if (section.type == type) return &section;
  }
  return nullptr;
}

}  // namespace

void read_dynamic_symbols(const Elf& elf, Linkage& linkage) {
  const ElfSection* table = section_of_type(elf, dynamic_symbols);
  if (table == nullptr) return;
  const ElfSymbols symbols{table->bytes, elf.linked_bytes(*table), elf.wide()};
  const ElfSection* indices = section_of_type(elf, symbol_versions);
  const Versions versions = read_versions(elf);
  const bool keeps_all = find_nvidia_library(linkage.soname) != nullptr;
  const SymbolVersion none;
  for (std::uint64_t index = 1; index < symbols.count(); ++index) {
    const ElfSymbol symbol = symbols.at(index);
    const bool is_import = symbol.section == 0;
    if (is_import && symbol.binding == ElfSymbol::weak) continue;
    // Nearly all the symbols of a large C++ library are mangled ones, which this skips cheaply.
    if (!is_import && !keeps_all && symbols.names.has_at(symbol.name, "_Z")) continue;
    const auto found = indices != nullptr && indices->bytes.holds(2 * index, 2)
                           ? versions.find(indices->bytes.u16(2 * index) & version_index_mask)
                           : versions.end();
    const SymbolVersion& version = found == versions.end() ? none : found->second;
    const std::string_view name = symbols.names.name_at(symbol.name);
    if (!(is_import ? version.is_nvidias : keeps_all) && !looks_like_cuda_symbol(name)) continue;
    if (is_import) {
      linkage.imports.push_back(
          {std::string(name), std::string(version.name), std::string(version.library)});
    } else {
      linkage.exports.add(name, version.name);
    }
  }
  linkage.exports.finish();
}

}  // namespace cudacompat
