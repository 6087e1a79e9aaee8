#include "probe/binary/fatbin.hpp"

#include <algorithm>

#include "matrix/tables/toolkits.hpp"
#include "probe/binary/elf.hpp"

namespace cudacompat {
namespace {

constexpr std::uint64_t container_header_size = 16;
constexpr std::uint64_t shortest_entry_header = 0x30;
constexpr std::uint64_t usual_entry_header = 0x40;
constexpr std::uint16_t index_kind = 0x20;
constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";

enum EntryFlag : std::uint64_t {
  debug_flag = 0x2,
  zlib_flag = 0x1000,
  lz4_flag = 0x2000,
  second_lz4_flag = 0x4000,
  zstd_flag = 0x8000,
  obfuscated_flag = 0x10000,
  specific_flag = 0x100000,
  family_flag = 0x200000,
};

ImageKind kind_of(std::uint16_t kind) {
  if (kind == 1) return ImageKind::ptx;
  if (kind == 2) return ImageKind::cubin;
  return kind == 8 ? ImageKind::lto : ImageKind::other;
}

Variant variant_of(std::uint64_t flags) {
  if (flags & specific_flag) return Variant::specific;
  return flags & family_flag ? Variant::family : Variant::plain;
}

// An obfuscated payload is as closed to us as one in an unknown compression.
Compression compression_of(std::uint64_t flags) {
  if (flags & (zlib_flag | second_lz4_flag | obfuscated_flag)) return Compression::other;
  if (flags & zstd_flag) return Compression::zstd;
  return flags & lz4_flag ? Compression::lz4 : Compression::none;
}

Image read_image_header(Bytes header) {
  const std::uint64_t flags = header.u64(0x28);
  const std::uint32_t target = header.u32(0x1c);
  Image image{kind_of(header.u16(0))};
  const bool plausible = target >= 10 && target <= 399;
  if (!plausible && image.kind != ImageKind::other) {
    throw FormatError("corrupt: a fatbin entry is for architecture ", target);
  }
  image.arch = {plausible ? static_cast<int>(target) : 0, variant_of(flags)};
  if (image.kind == ImageKind::ptx) image.ptx_isa = {header.u16(0x1a), header.u16(0x18)};
  image.compression = compression_of(flags);
  image.size = header.size() + header.u64(8);
  return image;
}

Version toolkit_of_header(const Image& image, Bytes header) {
  if (image.kind == ImageKind::ptx) return cuda_reading(image.ptx_isa);
  const bool second_abi = image.kind == ImageKind::cubin && header.u16(0x18) == 8;
  if (!second_abi) return {};
  return image.arch.number < 100 ? Version{13, 0} : Version{12, 8};
}

// The payload's first bytes lie beside its header, so this much checking is free.
void check_payload_start(const Image& image, Bytes start) {
  if (image.kind != ImageKind::cubin && image.kind != ImageKind::ptx) return;
  const bool plain_cubin = image.kind == ImageKind::cubin && image.compression == Compression::none;
  if (start.empty() || (plain_cubin && !start.has_at(0, elf_magic)) ||
      (image.compression == Compression::zstd && !start.has_at(0, zstd_magic))) {
    throw FormatError("corrupt: the ", image, " image is not what its header says");
  }
}

Entry read_entry(Bytes header, Bytes padded_payload) {
  Entry entry{read_image_header(header), padded_payload, padded_payload.size()};
  if (entry.image.compression != Compression::none && header.size() >= usual_entry_header) {
    entry.payload = padded_payload.slice(0, header.u32(0x10), "a compressed image");
    entry.plain_size = header.u64(0x38);
  }
  entry.has_debug_info = (header.u64(0x28) & debug_flag) != 0;
  entry.toolkit = toolkit_of_header(entry.image, header);
  // It lists the other entries, and is no code.
  if (header.u16(0) == index_kind) entry.image.content = Content::empty;
  return entry;
}

// With -G or -lineinfo this is the source file.
std::string identifier_of(Bytes header) {
  const std::uint32_t offset = header.u32(0x20);
  const std::uint32_t length = header.u32(0x24);
  if (length == 0 || !header.holds(offset, length)) return {};
  return std::string(trim(header.slice(offset, length, "an identifier").name_at(0)));
}

void add_entry(Bytes rest, HeaderWindow& window, Container& container) {
  const std::uint32_t size = window.peek(rest.first(shortest_entry_header)).u32(4);
  if (size < shortest_entry_header) throw FormatError("corrupt: a fatbin entry is too short");
  const Bytes header = window.peek(rest.slice(0, size, "a fatbin entry"));
  const Entry entry = read_entry(header, rest.slice(size, header.u64(8), "a fatbin entry"));
  if (container.entries.empty()) container.name = identifier_of(header);
  check_payload_start(entry.image, window.peek(entry.payload.first(zstd_magic.size())));
  container.entries.push_back(entry);
}

// Fills `container` as far as it gets before any error.
void read_container(Bytes rest, HeaderWindow& window, Container& container) {
  const Bytes header = window.peek(rest.slice(0, container_header_size, "a fatbin header"));
  if (header.u16(6) < header.size()) throw FormatError("corrupt: a fatbin header is too short");
  const Bytes entries = rest.slice(header.u16(6), header.u64(8), "a fatbin container");
  container.bytes = rest.first(header.u16(6) + entries.size());
  for (std::uint64_t at = 0; at < entries.size(); at += container.entries.back().image.size) {
    add_entry(entries.from(at), window, container);
  }
}

// Code that handles fatbins holds the magic number too, but not an entry header after it.
bool starts_like_container(Bytes rest) {
  return rest.holds(0, container_header_size + shortest_entry_header) &&
         rest.u16(6) == container_header_size && rest.u16(container_header_size + 2) == 0x0101;
}

}  // namespace

std::vector<Container> read_containers(Bytes section, Placement placement, HeaderWindow& window) {
  std::vector<Container> containers;
  for (std::uint64_t at = 0; at < section.size();) {
    const Bytes start = window.peek(section.from(at).first(container_header_size));
    if (start.u8(0) == 0) {
      at += std::min<std::uint64_t>(start.text().find_first_not_of('\0'), start.size());
      continue;
    }
    if (!start.has_at(0, fatbin_magic)) {
      throw FormatError("corrupt: no fatbin container at offset ", at, " of the device code");
    }
    Container& container = containers.emplace_back();
    container.placement = placement;
    read_container(section.from(at), window, container);
    at += container.bytes.size();
  }
  return containers;
}

bool read_found_container(Bytes rest, Container& container) try {
  if (!starts_like_container(rest)) return false;
  HeaderWindow in_memory;
  read_container(rest, in_memory, container);
  return !container.entries.empty();
} catch (const FormatError&) {
  return false;
}

}  // namespace cudacompat
