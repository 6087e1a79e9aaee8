#include "probe/binary/elf_host.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/vectors.hpp"
#include "probe/binary/bare_image.hpp"
#include "probe/binary/elf_symbols.hpp"
#include "probe/binary/nvcc_sections.hpp"
#include "probe/binary/offload.hpp"

namespace cudacompat {
namespace {

enum DynamicTag : std::uint64_t {
  end_tag = 0,
  needed_tag = 1,
  strings_tag = 5,
  soname_tag = 14,
  rpath_tag = 15,
  runpath_tag = 29,
};

// The file's bytes from a run-time address on; empty if none are loaded there.
Bytes bytes_at(const std::vector<ElfSegment>& segments, std::uint64_t address) {
  for (const ElfSegment& segment : segments) {
    const std::uint64_t offset = address - segment.address;
    if (segment.type == ElfSegment::load && offset < segment.bytes.size()) {
      return segment.bytes.from(offset);
    }
  }
  return {};
}

using DynamicEntries = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

DynamicEntries read_dynamic_entries(const std::vector<ElfSegment>& segments, bool wide) {
  const auto dynamic =
      std::find_if(segments.begin(), segments.end(),
                   [](const ElfSegment& segment) { return segment.type == ElfSegment::dynamic; });
  if (dynamic == segments.end()) return {};
  const Bytes table = dynamic->bytes;
  const std::uint64_t word = wide ? 8 : 4;
  DynamicEntries entries;
  for (std::uint64_t at = 0; table.holds(at, 2 * word); at += 2 * word) {
    if (table.word(at, wide) == end_tag) break;
    entries.emplace_back(table.word(at, wide), table.word(at + word, wide));
  }
  return entries;
}

// A search path can be longer than any name.
std::string search_path_at(Bytes strings, std::uint64_t offset) {
  const std::string_view rest = strings.from(offset).text();
  return std::string(rest.substr(0, rest.find('\0')));
}

// Reads what the loader does, so a file without a section table works too.
void read_linkage(const std::vector<ElfSegment>& segments, Linkage& linkage) {
  const DynamicEntries entries = read_dynamic_entries(segments, linkage.host.wide);
  const std::map<std::uint64_t, std::uint64_t> values(entries.rbegin(), entries.rend());
  if (values.count(strings_tag) == 0) return;
  const Bytes strings = bytes_at(segments, values.at(strings_tag));
  for (const auto& [tag, value] : entries) {
    if (tag == needed_tag) linkage.needed.emplace_back(strings.name_at(value));
  }
  for (const auto& [tag, value] : values) {
    if (tag == soname_tag) linkage.soname = strings.name_at(value);
    if (tag == rpath_tag) linkage.rpath = search_path_at(strings, value);
    if (tag == runpath_tag) linkage.runpath = search_path_at(strings, value);
  }
}

// Some linkers leave a pointer zero and keep its value in the relocation alone.
std::map<std::uint64_t, std::uint64_t> relocated_pointers(const Elf& elf,
                                                          const ElfSection& section) {
  const Bytes table = elf.section_bytes(".rela.dyn");
  const std::uint64_t word = elf.wide() ? 8 : 4;
  std::map<std::uint64_t, std::uint64_t> pointers;
  for (std::uint64_t at = 0; table.holds(at, 3 * word); at += 3 * word) {
    const std::uint64_t offset = table.word(at, elf.wide()) - section.address;
    if (offset < section.bytes.size()) pointers[offset] = table.word(at + 2 * word, elf.wide());
  }
  return pointers;
}

auto pointer_follower(const Elf& elf, const std::vector<ElfSegment>& segments,
                      const ElfSection& wrappers) {
  return [&, relocated = std::optional<std::map<std::uint64_t, std::uint64_t>>()](
             std::uint64_t offset) mutable {
    std::uint64_t address = wrappers.bytes.word(offset, elf.wide());
    if (address == 0) {
      if (!relocated) relocated = relocated_pointers(elf, wrappers);
      address = (*relocated)[offset];
    }
    return bytes_at(segments, address).text().data();
  };
}

NvccSections find_nvcc_sections(const Elf& elf, const std::vector<ElfSegment>& segments) {
  NvccSections found;
  for (const ElfSection& section : elf.sections()) {
    if (section.name == ".nv_fatbin") found.ordinary.push_back(section.bytes);
    if (section.name == "__nv_relfatbin") found.relocatable.push_back(section.bytes);
    if (section.name == "__nv_module_id") found.module_ids = section.bytes;
    if (section.name != ".nvFatBinSegment") continue;
    found.wrappers = section.bytes;
    if (!elf.is_object()) found.follow_pointer = pointer_follower(elf, segments, section);
  }
  return found;
}

std::vector<Bytes> data_sections(const Elf& elf) {
  if (elf.sections().empty()) return {elf.file()};
  std::vector<Bytes> data;
  for (const ElfSection& section : elf.sections()) {
    const bool is_data =
        section.type == ElfSection::program && (section.flags & ElfSection::executable) == 0 &&
        !starts_with(section.name, ".debug") && !starts_with(section.name, ".eh_") &&
        !starts_with(section.name, ".gcc_") && !starts_with(section.name, ".gnu.");
    if (is_data) data.push_back(section.bytes);
  }
  return data;
}

bool is_compiler_ir(const Elf& elf) {
  return std::any_of(elf.sections().begin(), elf.sections().end(), [](const ElfSection& section) {
    return starts_with(section.name, ".gnu.lto_");
  });
}

// "tmpxft_00002655_00000000-6_gemm.compute_90.cudafe1.cpp" gives "gemm.cu".
std::string source_of_stub(std::string_view name) {
  if (!strip_suffix(name, ".cudafe1.cpp")) return {};
  if (starts_with(name, "tmpxft_")) name.remove_prefix(name.find('_', name.find('-')) + 1);
  return std::string(name.substr(0, name.rfind(".compute_"))) + ".cu";
}

}  // namespace

HostFile read_elf_host(const Elf& elf, HeaderWindow& window) {
  const std::vector<ElfSegment> segments = elf.segments();
  HostFile file{read_nvcc_sections(find_nvcc_sections(elf, segments), window), !elf.is_object()};
  append(file.containers, read_offload_section(elf.section_bytes(".llvm.offloading")));
  if (file.containers.empty() && is_compiler_ir(elf)) file.containers = read_host_ir(elf.file());
  file.linkage.host = {false, elf.wide(), elf.machine()};
  read_linkage(segments, file.linkage);
  const auto names_loader = [](const ElfSegment& segment) {
    return segment.type == ElfSegment::interpreter;
  };
  file.linkage.is_program =
      file.linkage.soname.empty() && std::any_of(segments.begin(), segments.end(), names_loader);
  read_dynamic_symbols(elf, file.linkage);
  file.linkage.compat_note =
      elf.section_bytes(".note.cuda.fwd_compatibility").first(Bytes::longest_name).text();
  file.data = data_sections(elf);
  return file;
}

void name_by_symbols(const Elf& elf, std::vector<Container>& containers) {
  std::map<const char*, Container*> unnamed;
  for (Container& container : containers) {
    if (container.name.empty()) unnamed[container.bytes.text().data()] = &container;
  }
  if (unnamed.empty()) return;
  const ElfSymbols symbols = elf.symbols();
  std::uint32_t source = 0;
  for (std::uint64_t index = 0; index < std::min(symbols.local_count, symbols.count()); ++index) {
    const ElfSymbol symbol = symbols.at(index);
    if (symbol.type == ElfSymbol::file) source = symbol.name;
    if (symbol.type != 0 || symbol.section >= elf.sections().size()) continue;
    const ElfSection& section = elf.sections()[symbol.section];
    const std::uint64_t offset = symbol.value - section.address;
    if (offset >= section.bytes.size()) continue;
    const auto named = unnamed.find(section.bytes.from(offset).text().data());
    if (named != unnamed.end()) named->second->name = source_of_stub(symbols.names.name_at(source));
  }
}

}  // namespace cudacompat
