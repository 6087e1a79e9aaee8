// Input beyond these is refused. Each is far above what real releases need.
#pragma once

#include <cstdint>

#include "probe/binary/bytes.hpp"

namespace cudacompat {

inline constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

// One cubin or PTX text, decompressed.
inline constexpr std::uint64_t largest_image = gibibyte;
// Archives within archives. A conda package or a .deb that holds a static library takes three.
inline constexpr int deepest_nesting = 8;
// One file of a package.
inline constexpr std::uint64_t largest_member = 8 * gibibyte;
// A package may expand to this many times its size, and any package to `least_expansion_limit`.
inline constexpr std::uint64_t largest_expansion_ratio = 100;
inline constexpr std::uint64_t least_expansion_limit = gibibyte;

// Docker itself stops at 127 layers.
inline constexpr size_t most_layers = 1024;
// The files, folders and links of a package or image, whose names are held in memory.
inline constexpr std::uint64_t most_entries = 2'000'000;

// It ends the reading of a whole package, at whatever depth it is met.
class LimitError : public FormatError {
 public:
  using FormatError::FormatError;
};

[[noreturn]] inline void refuse_nesting() {
  throw LimitError("archives are nested deeper than the limit of ", deepest_nesting);
}

[[noreturn]] inline void refuse_entries() {
  throw LimitError("the package has more entries than the limit of ", most_entries);
}

}  // namespace cudacompat
