// The tables of a little-endian ELF file of either width, host or device.
#pragma once

#include <string_view>
#include <vector>

#include "probe/binary/bytes.hpp"

namespace cudacompat {

inline constexpr std::string_view elf_magic = "\177ELF";

struct ElfSection {
  enum Type : std::uint32_t { program = 1, symbols = 2, relocations = 4, dynamic = 6, no_bits = 8 };
  enum Flag : std::uint64_t { allocated = 2, executable = 4 };

  std::string_view name;
  std::uint32_t type = 0;
  std::uint64_t flags = 0;
  std::uint64_t address = 0;
  std::uint32_t link = 0;
  std::uint32_t info = 0;
  Bytes bytes;
};

struct ElfSegment {
  enum Type : std::uint32_t { load = 1, dynamic = 2, interpreter = 3 };

  std::uint32_t type = 0;
  std::uint64_t address = 0;
  Bytes bytes;
};

struct ElfSymbol {
  enum Type : std::uint8_t { function = 2, section_start = 3, file = 4 };

  enum Binding : std::uint8_t { weak = 2 };

  std::uint32_t name = 0;  // an offset into ElfSymbols::names
  std::uint8_t type = 0;
  std::uint8_t other = 0;
  std::uint16_t section = 0;  // 0 if undefined
  std::uint64_t value = 0;
  std::uint64_t size = 0;
  std::uint8_t binding = 0;
};

struct ElfSymbols {
  Bytes table;
  Bytes names;
  bool wide = true;
  std::uint64_t local_count = 0;  // local symbols come first

  std::uint64_t count() const { return table.size() / (wide ? 24 : 16); }
  ElfSymbol at(std::uint64_t index) const;
};

class Elf {
 public:
  static constexpr std::uint16_t cuda_machine = 190;

  explicit Elf(Bytes file);

  Bytes file() const { return file_; }
  bool wide() const { return wide_; }
  bool is_object() const { return file_.u16(16) == 1; }
  std::uint16_t machine() const { return file_.u16(18); }
  std::uint32_t flags() const { return file_.u32(wide_ ? 48 : 36); }

  const std::vector<ElfSection>& sections() const { return sections_; }
  // Empty if there is no such section.
  Bytes section_bytes(std::string_view name) const;
  // The section that another one's `link` refers to.
  Bytes linked_bytes(const ElfSection& section) const;
  std::vector<ElfSegment> segments() const;
  // Empty in a stripped file.
  ElfSymbols symbols() const;

 private:
  void read_sections();
  ElfSection read_section(Bytes header) const;

  Bytes file_;
  bool wide_;
  std::vector<ElfSection> sections_;
};

}  // namespace cudacompat
