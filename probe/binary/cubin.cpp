#include "probe/binary/cubin.hpp"

namespace cudacompat {
namespace {

// The payload of NVIDIA's notes follows a header and the name "NVIDIA Corp".
constexpr std::uint64_t note_payload = 24;

// CUDA 12.8 brought it in for targets from 100, and 13.0 for all.
bool has_second_abi(const Elf& cubin) { return cubin.file().u8(8) >= 8; }

// What follows `label` in the note that records the tool's version and command line.
std::string_view tool_note_after(const Elf& cubin, std::string_view label, std::string_view ends) {
  std::string_view note = cubin.section_bytes(".note.nv.tkinfo").text();
  const size_t at = note.find(label);
  if (at == note.npos) return {};
  note.remove_prefix(at + label.size());
  return note.substr(0, note.find_first_of(ends));
}

Variant second_abi_variant(const Elf& cubin) {
  const bool specific =
      (cubin.flags() & 0x8) != 0 || cubin.section_bytes(".nv.compat").has_at(0, "\x02\x09\x01");
  if (specific) return Variant::specific;
  const bool family = ends_with(tool_note_after(cubin, "-arch sm_", " "), "f");
  return family ? Variant::family : Variant::plain;
}

// The tools add symbols of their own to every cubin, such as .nv.reservedSmem.offset0.
bool is_users(const ElfSymbol& symbol, const ElfSymbols& symbols) {
  if (symbol.section == 0 || symbol.type == 0 || symbol.type == ElfSymbol::section_start ||
      symbol.type == ElfSymbol::file) {
    return false;
  }
  return !symbols.names.has_at(symbol.name, ".nv.") &&
         !symbols.names.has_at(symbol.name, "__nv_reservedSMEM");
}

}  // namespace

Arch cubin_arch(const Elf& cubin) {
  const std::uint32_t flags = cubin.flags();
  const bool second = has_second_abi(cubin);
  const int number = static_cast<int>((second ? flags >> 8 : flags) & 0xff);
  if (number < 10) throw FormatError("corrupt: the cubin is for architecture ", number);
  if (second) return {number, second_abi_variant(cubin)};
  return {number, (flags & 0x800) != 0 ? Variant::specific : Variant::plain};
}

int cubin_source_arch(const Elf& cubin) {
  if (!has_second_abi(cubin)) return static_cast<int>(cubin.flags() >> 16 & 0xff);
  Bytes note = cubin.section_bytes(".note.nv.cuinfo");
  if (note.empty()) note = cubin.section_bytes(".note.nv.cuver");
  return note.holds(note_payload, 4) ? note.u16(note_payload + 2) : 0;
}

Version cubin_toolkit(const Elf& cubin) {
  const Bytes note = cubin.section_bytes(".note.nv.cuinfo");
  const std::uint32_t number =
      note.holds(note_payload, 8) ? note.u32(note_payload + 4) : cubin.file().u32(20);
  if (number >= 30 && number < 1000) {
    return {static_cast<int>(number / 10), static_cast<int>(number % 10)};
  }
  return parse_version(tool_note_after(cubin, "release ", ",")).value_or(Version{});
}

bool cubin_has_code(const Elf& cubin) {
  for (const ElfSection& section : cubin.sections()) {
    if (starts_with(section.name, ".text.")) return true;
  }
  const ElfSymbols symbols = cubin.symbols();
  for (std::uint64_t index = 0; index < symbols.count(); ++index) {
    if (is_users(symbols.at(index), symbols)) return true;
  }
  return false;
}

}  // namespace cudacompat
