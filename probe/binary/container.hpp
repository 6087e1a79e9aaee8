// Device code as it lies in a file. These are views: they live as long as the file's bytes.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/binary/bytes.hpp"

namespace cudacompat {

struct Entry {
  Image image;
  Bytes payload;
  std::uint64_t plain_size = 0;  // once decompressed
  bool has_debug_info = false;
  Version toolkit;  // the oldest that can have written it, as far as it has been read
};

enum class Placement {
  ordinary,     // one translation unit, ready to load
  link_step,    // made by the device link from the relocatable containers
  relocatable,  // input to the device link
  searched,     // outside the usual sections
};

struct Container {
  std::vector<Entry> entries;
  Bytes bytes;
  Placement placement = Placement::ordinary;
  std::string name;  // archive member or source file, where known
  UnitRole role = UnitRole::own;
  bool redundant = false;  // another one with the same images stands for it
  std::string library;     // the static library or target that it came from, where known
};

// An unread image counts as code. LTO IR in a linked file never runs, so it does not.
inline bool holds_code(const Container& container, bool linked) {
  return std::any_of(container.entries.begin(), container.entries.end(), [&](const Entry& entry) {
    return entry.image.content != Content::empty && !(linked && entry.image.kind == ImageKind::lto);
  });
}

}  // namespace cudacompat
