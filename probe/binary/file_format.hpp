// What a file is, by its content.
#pragma once

#include <cstddef>

#include "probe/binary/bytes.hpp"

namespace cudacompat {

enum class FileFormat {
  unknown,
  elf,
  pe,
  coff,
  bitcode,
  static_library,
  fatbin,
  ptx,
  lfs_pointer,  // what Git leaves in a file's place when LFS is not installed
  deb,
  zip,
  tar,
  gzip,
  zstd,
  xz_or_bzip2,
  other_archive,  // of a kind that cannot be opened
};

constexpr bool is_archive(FileFormat format) { return format >= FileFormat::deb; }

FileFormat format_of(Bytes file);

// How much of a file may_hold_code() wants to see.
inline constexpr size_t file_start_size = 1024;
// Whether the rest of the file is worth reading.
bool may_hold_code(Bytes start);

}  // namespace cudacompat
