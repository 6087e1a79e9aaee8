#include "probe/binary/pe.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/binary/nvcc_sections.hpp"

namespace cudacompat {
namespace {

constexpr std::string_view pe_signature{"PE\0\0", 4};
constexpr std::uint64_t signature_pointer = 0x3c;
constexpr std::uint64_t coff_header_size = 20;
// An object made with /bigobj has a longer header, known by this class id.
constexpr std::string_view big_object_id = "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6";
constexpr std::uint64_t big_header_size = 56;
constexpr std::uint64_t section_header_size = 40;
constexpr std::uint64_t symbol_size = 18;
constexpr std::uint64_t big_symbol_size = 20;
constexpr std::uint16_t dll_flag = 0x2000;
// Far more than any real file has. They keep the work on a corrupt one small.
constexpr size_t most_libraries = 1024;
constexpr size_t most_imports = 65536;
constexpr std::uint32_t executable_flag = 0x20000000;

enum Directory : std::uint64_t { exports = 0, imports = 1, delayed_imports = 13 };

struct Section {
  std::string_view name;  // cut to eight bytes, as in a linked file
  std::uint64_t address = 0;
  bool executable = false;
  Bytes bytes;
};

bool is_big_object(Bytes file) { return file.has_at(12, big_object_id); }

// The string table follows the symbols, if there are any.
Bytes string_table(Bytes file, std::uint64_t symbols, std::uint64_t count, std::uint64_t row_size) {
  if (symbols == 0) return {};
  const Bytes rest = file.slice(symbols, count * row_size, "the symbol table");
  const std::uint64_t start = symbols + rest.size();
  return file.slice(start, file.u32(start), "the string table");
}

Section read_section(Bytes file, Bytes header, Bytes strings, bool linked) {
  Section section{header.slice(0, 8, "a name").name_at(0), header.u32(12),
                  (header.u32(36) & executable_flag) != 0};
  std::string_view offset = section.name;
  if (strip_prefix(offset, "/") && parse_number(offset) && !strings.empty()) {
    section.name = strings.name_at(static_cast<std::uint64_t>(*parse_number(offset))).substr(0, 8);
  }
  if (header.u32(20) == 0) return section;
  section.bytes = file.slice(header.u32(20), header.u32(16), "a section");
  if (linked && header.u32(8) != 0 && header.u32(8) < section.bytes.size()) {
    section.bytes = section.bytes.slice(0, header.u32(8), "a section");
  }
  return section;
}

std::vector<Section> read_sections(Bytes file, Bytes table, Bytes strings, bool linked) {
  std::vector<Section> sections;
  for (std::uint64_t at = 0; at < table.size(); at += section_header_size) {
    sections.push_back(read_section(file, table.from(at), strings, linked));
  }
  return sections;
}

// For a header in the usual form, which starts at `start`.
std::vector<Section> read_coff_sections(Bytes file, std::uint64_t start, bool linked) {
  const Bytes header = file.slice(start, coff_header_size, "the COFF header");
  const Bytes table = file.table(start + coff_header_size + header.u16(16), header.u16(2),
                                 section_header_size, "the section table");
  // Stripping tools can leave a linked file's pointer to its symbols behind.
  const Bytes strings =
      linked ? Bytes() : string_table(file, header.u32(8), header.u32(12), symbol_size);
  return read_sections(file, table, strings, linked);
}

std::vector<Section> read_big_sections(Bytes file) {
  const Bytes table =
      file.table(big_header_size, file.u32(44), section_header_size, "the section table");
  return read_sections(file, table, string_table(file, file.u32(48), file.u32(52), big_symbol_size),
                       false);
}

NvccSections find_nvcc_sections(const std::vector<Section>& sections) {
  NvccSections found;
  for (const Section& section : sections) {
    if (section.name == ".nv_fatb") found.ordinary.push_back(section.bytes);
    if (section.name == "__nv_rel") found.relocatable.push_back(section.bytes);
    if (section.name == "__nv_mod") found.module_ids = section.bytes;
    if (section.name == ".nvFatBi") found.wrappers = section.bytes;
  }
  return found;
}

std::vector<Bytes> data_sections(const std::vector<Section>& sections) {
  std::vector<Bytes> data;
  for (const Section& section : sections) {
    if (!section.executable) data.push_back(section.bytes);
  }
  return data;
}

class PeImage {
 public:
  explicit PeImage(Bytes file)
      : header_(file.u32(signature_pointer) + pe_signature.size()),
        sections_(read_coff_sections(file, header_, true)),
        optional_(file.slice(header_ + coff_header_size, file.u16(header_ + 16), "the PE header")),
        host_{true, optional_.u16(0) == 0x20b, file.u16(header_)},
        is_program_((file.u16(header_ + 18) & dll_flag) == 0) {
    std::stable_sort(sections_.begin(), sections_.end(),
                     [](const Section& a, const Section& b) { return a.address < b.address; });
  }

  const std::vector<Section>& sections() const { return sections_; }

  Linkage linkage() const {
    Linkage linkage{host_};
    linkage.is_program = is_program_;
    const Bytes table = directory(exports);
    if (!table.empty()) linkage.soname = bytes_at(table.u32(12)).name_at(0);
    read_exports(table, linkage);
    read_imports(directory(imports), 20, 12, linkage);
    read_imports(directory(delayed_imports), 32, 4, linkage);
    return linkage;
  }

  const char* follow_pointer(Bytes section, std::uint64_t offset) const {
    const std::uint64_t base = optional_.word(host_.wide ? 24 : 28, host_.wide);
    return bytes_at(section.word(offset, host_.wide) - base).text().data();
  }

 private:
  // Empty if nothing in the file is loaded there.
  Bytes bytes_at(std::uint64_t address) const {
    auto section = std::upper_bound(
        sections_.begin(), sections_.end(), address,
        [](std::uint64_t wanted, const Section& other) { return wanted < other.address; });
    if (section == sections_.begin()) return {};
    --section;
    const std::uint64_t offset = address - section->address;
    return offset < section->bytes.size() ? section->bytes.from(offset) : Bytes();
  }

  Bytes directory(Directory index) const {
    const std::uint64_t first = host_.wide ? 112 : 96;
    if (index >= optional_.u32(first - 4)) return {};
    const std::uint32_t address = optional_.u32(first + 8 * index);
    return address == 0 ? Bytes() : bytes_at(address);
  }

  void read_exports(Bytes table, Linkage& linkage) const {
    const bool keeps_all = find_nvidia_library(linkage.soname) != nullptr;
    const Bytes names = table.holds(0, 36)
                            ? bytes_at(table.u32(32)).first(std::uint64_t{4} * table.u32(24))
                            : Bytes();
    for (std::uint64_t at = 0; names.holds(at, 4); at += 4) {
      const std::string_view name = bytes_at(names.u32(at)).name_at(0);
      if (keeps_all || looks_like_cuda_symbol(name)) linkage.exports.add(name, "");
    }
    linkage.exports.finish();
  }

  void read_imports(Bytes table, std::uint64_t row_size, std::uint64_t name_field,
                    Linkage& linkage) const {
    for (std::uint64_t at = 0; table.holds(at, row_size) && table.u32(at + name_field) != 0;
         at += row_size) {
      const std::string library(bytes_at(table.u32(at + name_field)).name_at(0));
      if (library.empty() || holds(linkage.needed, library)) continue;
      if (linkage.needed.size() == most_libraries) return;
      linkage.needed.push_back(library);
      // A delayed import is looked up only when it is called, so a program can go without it.
      const bool is_delayed = name_field == 4;
      if (is_delayed ||
          (find_nvidia_library(library) == nullptr && lowercase(library) != "nvcuda.dll"))
        continue;
      read_imported_names(bytes_at(table.u32(table.u32(at) != 0 ? at : at + 16)), library,
                          linkage.imports);
    }
  }

  void read_imported_names(Bytes thunks, const std::string& library,
                           std::vector<Import>& found) const {
    const std::uint64_t width = host_.wide ? 8 : 4;
    for (std::uint64_t at = 0; thunks.holds(at, width) && found.size() < most_imports;
         at += width) {
      const std::uint64_t thunk = thunks.word(at, host_.wide);
      if (thunk == 0) return;
      const bool is_by_number = thunk >> (8 * width - 1) != 0;
      const Bytes hint_and_name = is_by_number ? Bytes() : bytes_at(thunk);
      if (hint_and_name.size() > 2)
        found.push_back({std::string(hint_and_name.name_at(2)), "", library});
    }
  }

  std::uint64_t header_;
  std::vector<Section> sections_;
  Bytes optional_;
  HostKind host_;
  bool is_program_;
};

}  // namespace

bool is_pe(Bytes start) {
  if (!start.has_at(0, "MZ") || !start.holds(signature_pointer, 4)) return false;
  const std::uint32_t signature = start.u32(signature_pointer);
  // Past the end, and yet a small number as no text gives: the file was cut short.
  if (!start.holds(signature, pe_signature.size())) return signature < 0x1000;
  return start.has_at(signature, pe_signature);
}

// There is no magic number, so this asks for a known machine and a likely first section.
bool is_coff(Bytes start) {
  if (is_big_object(start)) return true;
  if (!start.holds(coff_header_size, 1) || start.u16(2) == 0 || start.u16(16) != 0) return false;
  const std::uint16_t machine = start.u16(0);
  return (machine == 0x14c || machine == 0x8664 || machine == 0xaa64) &&
         contains("./_", start.text().substr(coff_header_size, 1));
}

HostFile read_pe(Bytes file, HeaderWindow& window) {
  const PeImage image(file);
  NvccSections found = find_nvcc_sections(image.sections());
  found.follow_pointer = [&](std::uint64_t at) { return image.follow_pointer(found.wrappers, at); };
  return {read_nvcc_sections(found, window), true, image.linkage(),
          data_sections(image.sections())};
}

HostFile read_coff(Bytes file, HeaderWindow& window) {
  const auto sections =
      is_big_object(file) ? read_big_sections(file) : read_coff_sections(file, 0, false);
  return {read_nvcc_sections(find_nvcc_sections(sections), window),
          false,
          {{true}},
          data_sections(sections)};
}

}  // namespace cudacompat
