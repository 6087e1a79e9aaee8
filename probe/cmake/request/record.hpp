// How CMake hands the tool what it knows. A record is a kind and name=value fields. CMake cannot
// escape text quickly, so each separator ends in a mark that is new for every configure, and that
// the file's first line gives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cudacompat {

struct Record {
  std::string kind;
  std::vector<std::pair<std::string, std::string>> fields;

  // The last field of that name.
  std::optional<std::string> find(std::string_view name) const;
  std::string text(std::string_view name) const { return find(name).value_or(""); }
  bool is_on(std::string_view name) const;
  // The items of a CMake list.
  std::vector<std::string> list(std::string_view name) const;
  // Every field of that name.
  std::vector<std::string> all(std::string_view name) const;
};

// Leaves out a field X whose value is X-NOTFOUND, which is CMake's word for a property not set.
std::vector<Record> parse_records(std::string_view text);

// False for CMake's false constants, such as OFF, 0 and an empty text.
bool is_cmake_true(std::string_view text);
// Any text as one argument of a CMake command.
std::string cmake_quoted(std::string_view text);

}  // namespace cudacompat
