#include "probe/binary/elf.hpp"

namespace cudacompat {
namespace {

constexpr std::uint16_t index_in_first_section = 0xffff;
constexpr std::uint32_t first_processor_type = 0x70000000;

}  // namespace

ElfSymbol ElfSymbols::at(std::uint64_t index) const {
  const Bytes row = table.from(index * (wide ? 24 : 16));
  const std::uint64_t info = wide ? 4 : 12;
  return {row.u32(0),
          static_cast<std::uint8_t>(row.u8(info) & 0xf),
          row.u8(info + 1),
          row.u16(info + 2),
          row.word(wide ? 8 : 4, wide),
          row.word(wide ? 16 : 8, wide),
          static_cast<std::uint8_t>(row.u8(info) >> 4)};
}

Elf::Elf(Bytes file) : file_(file), wide_(file.u8(4) == 2) {
  file.slice(0, wide_ ? 64 : 52, "the ELF header");
  if (!file.has_at(0, elf_magic) || (!wide_ && file.u8(4) != 1) || file.u8(5) != 1) {
    throw FormatError("corrupt: not a little-endian ELF header of 32 or 64 bits");
  }
  read_sections();
}

void Elf::read_sections() {
  const std::uint64_t offset = file_.word(wide_ ? 40 : 32, wide_);
  if (offset == 0) return;
  const std::uint64_t row_size = wide_ ? 64 : 40;
  // Numbers too large for the file header are kept in the first section's.
  const Bytes first = file_.slice(offset, row_size, "the section table");
  std::uint64_t count = file_.u16(wide_ ? 60 : 48);
  if (count == 0) count = first.word(wide_ ? 32 : 20, wide_);
  std::uint64_t names_index = file_.u16(wide_ ? 62 : 50);
  if (names_index == index_in_first_section) names_index = first.u32(wide_ ? 40 : 24);

  const Bytes table = file_.table(offset, count, row_size, "the section table");
  const Bytes names = read_section(table.from(names_index * row_size)).bytes;
  sections_.reserve(static_cast<size_t>(count));
  for (std::uint64_t at = 0; at < table.size(); at += row_size) {
    sections_.push_back(read_section(table.from(at)));
    sections_.back().name = names.name_at(table.u32(at));
  }
}

ElfSection Elf::read_section(Bytes header) const {
  const auto field = [&](int index) { return header.word(8 + index * (wide_ ? 8 : 4), wide_); };
  const std::uint64_t link = wide_ ? 40 : 24;
  ElfSection section{{}, header.u32(4), field(0), field(1), header.u32(link), header.u32(link + 4)};
  // Cubins have types of their own for memory that takes no room in the file.
  const bool device_memory = machine() == cuda_machine && section.type >= first_processor_type &&
                             !file_.holds(field(2), field(3));
  if (section.type != 0 && section.type != ElfSection::no_bits && !device_memory) {
    section.bytes = file_.slice(field(2), field(3), "a section");
  }
  return section;
}

Bytes Elf::section_bytes(std::string_view name) const {
  for (const ElfSection& section : sections_) {
    if (section.name == name) return section.bytes;
  }
  return {};
}

Bytes Elf::linked_bytes(const ElfSection& section) const {
  if (section.link >= sections_.size()) throw FormatError("corrupt: a section links to no other");
  return sections_[section.link].bytes;
}

std::vector<ElfSegment> Elf::segments() const {
  const std::uint64_t row_size = wide_ ? 56 : 32;
  const Bytes table = file_.table(file_.word(wide_ ? 32 : 28, wide_), file_.u16(wide_ ? 56 : 44),
                                  row_size, "the segment table");
  std::vector<ElfSegment> segments;
  for (std::uint64_t at = 0; at < table.size(); at += row_size) {
    const auto field = [&](int index) { return table.word(at + index * (wide_ ? 8 : 4), wide_); };
    if (field(4) == 0) continue;
    segments.push_back({table.u32(at), field(2), file_.slice(field(1), field(4), "a segment")});
  }
  return segments;
}

ElfSymbols Elf::symbols() const {
  for (const ElfSection& section : sections_) {
    if (section.type != ElfSection::symbols) continue;
    return {section.bytes, linked_bytes(section), wide_, section.info};
  }
  return {};
}

}  // namespace cudacompat
