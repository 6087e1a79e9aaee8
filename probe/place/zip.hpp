// The directory of a zip archive. It is read here, and not by libarchive, so that members can be
// inflated side by side.
#pragma once

#include <optional>
#include <vector>

#include "probe/place/archive_member.hpp"
#include "probe/place/byte_stream.hpp"

namespace cudacompat {

struct ZipMember : ArchiveMember {
  std::uint64_t header_offset = 0;
  std::uint64_t packed_size = 0;
  bool is_deflated = false;
  std::uint32_t crc = 0;
};

// Nothing if a member is encrypted, or neither stored nor deflated. Both throw FormatError.
std::optional<std::vector<ZipMember>> read_zip_directory(Bytes zip);
Bytes packed_bytes(Bytes zip, const ZipMember& member);

}  // namespace cudacompat
