// One entry of a zip or tar archive, as its header describes it.
#pragma once

#include <cstdint>
#include <string>

namespace cudacompat {

enum class EntryKind { absent, file, folder, link, hard_link, other };

struct ArchiveMember {
  std::string name;  // as stored, so it must never be used as a path on disk
  EntryKind kind = EntryKind::file;
  std::string target;  // of a link
  std::uint64_t size = 0;
};

}  // namespace cudacompat
