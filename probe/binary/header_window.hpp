// Reads headers that lie far apart in a mapped file. Touching the map makes the kernel map and
// later unmap sixteen pages for each, which takes more than twice as long as copying them out.
#pragma once

#include <array>

#include "probe/binary/bytes.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

class HeaderWindow {
 public:
  // With no source, the bytes are in memory anyway.
  explicit HeaderWindow(const MappedFile* source = nullptr) : source_(source) {}

  // The same bytes as `part`, which last until the next call. Throws std::system_error.
  Bytes peek(Bytes part);

 private:
  const MappedFile* source_;
  std::array<char, 2048> buffer_{};
  std::uint64_t offset_ = 0;
  Bytes held_;
};

}  // namespace cudacompat
