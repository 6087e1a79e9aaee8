#include "probe/place/zip.hpp"

#include "probe/binary/limits.hpp"

#include <utility>

namespace cudacompat {
namespace {

constexpr std::uint64_t end_record_size = 22;
constexpr std::uint64_t longest_comment = 0xffff;
constexpr std::uint64_t locator_size = 20;
constexpr std::uint64_t entry_size = 46;
constexpr std::uint64_t local_header_size = 30;
constexpr std::uint32_t see_zip64_field = 0xffffffff;
constexpr std::uint16_t deflate_method = 8;

// The directory is at the end, so an archive that was cut short is refused.
Bytes find_directory(Bytes zip) {
  const std::uint64_t tail = zip.size() - std::min(zip.size(), end_record_size + longest_comment);
  const size_t found = zip.from(tail).text().rfind("PK\5\6");
  if (found == std::string_view::npos) refuse_package("the zip has no directory");
  const std::uint64_t at = tail + found;
  if (at >= locator_size && zip.has_at(at - locator_size, "PK\6\7")) {
    const Bytes end = zip.from(zip.u64(at - locator_size + 8));
    return zip.slice(end.u64(48), end.u64(40), "the zip's directory");
  }
  return zip.slice(zip.u32(at + 16), zip.u32(at + 12), "the zip's directory");
}

// Numbers that need more than 32 bits follow in this order, each only if it does.
void read_zip64_fields(Bytes extra, ZipMember& member) {
  for (; extra.holds(0, 4); extra = extra.from(std::uint64_t{4} + extra.u16(2))) {
    if (extra.u16(0) != 1) continue;
    std::uint64_t at = 4;
    for (std::uint64_t* field : {&member.size, &member.packed_size, &member.header_offset}) {
      if (*field == see_zip64_field) *field = extra.u64(std::exchange(at, at + 8));
    }
    return;
  }
}

EntryKind kind_of(Bytes entry, std::string_view name) {
  constexpr std::uint8_t made_on_unix = 3;
  constexpr std::uint32_t link_mode = 0xa;
  if (ends_with(name, "/")) return EntryKind::folder;
  return entry.u8(5) == made_on_unix && entry.u32(38) >> 28 == link_mode ? EntryKind::link
                                                                         : EntryKind::file;
}

}  // namespace

std::optional<std::vector<ZipMember>> read_zip_directory(Bytes zip) {
  std::vector<ZipMember> members;
  for (Bytes entry = find_directory(zip); !entry.empty();) {
    if (!entry.has_at(0, "PK\1\2")) refuse_package("the zip's directory is damaged");
    if (members.size() == most_entries) refuse_entries();
    const std::uint16_t method = entry.u16(10);
    const bool is_encrypted = (entry.u16(8) & 1) != 0;
    if (is_encrypted || (method != 0 && method != deflate_method)) return std::nullopt;
    const Bytes name = entry.slice(entry_size, entry.u16(28), "a member's name");
    const Bytes extra = entry.slice(entry_size + name.size(), entry.u16(30), "a member's header");
    // Old tools on Windows wrote backslashes.
    const std::string path = replace_all(std::string(name.text()), "\\", "/");
    ZipMember member{{path, kind_of(entry, path), "", entry.u32(24)},
                     entry.u32(42),
                     entry.u32(20),
                     method == deflate_method,
                     entry.u32(16)};
    read_zip64_fields(extra, member);
    members.push_back(std::move(member));
    entry = entry.from(entry_size + name.size() + extra.size() + entry.u16(32));
  }
  return members;
}

Bytes packed_bytes(Bytes zip, const ZipMember& member) {
  const Bytes header = zip.slice(member.header_offset, local_header_size, "a member's header");
  if (!header.has_at(0, "PK\3\4")) refuse_package("a member's header is damaged");
  return zip.slice(member.header_offset + local_header_size + header.u16(26) + header.u16(28),
                   member.packed_size, "a member");
}

}  // namespace cudacompat
