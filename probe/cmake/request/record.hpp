// The format of the files that CMake and the tool exchange in a build folder. A record is a kind
// and name=value fields, divided by ASCII's separator characters, so that CMake needs no escaping.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "probe/system/process.hpp"

namespace cudacompat {

struct Record {
  std::string kind;
  std::vector<std::pair<std::string, std::string>> fields;

  // The last field of that name.
  std::optional<std::string> find(std::string_view name) const;
  std::string text(std::string_view name) const { return find(name).value_or(""); }
  int number(std::string_view name) const;
  bool is_on(std::string_view name) const;
  // The items of a CMake list.
  std::vector<std::string> list(std::string_view name) const;
  // Every field of that name.
  std::vector<std::string> all(std::string_view name) const;

  Record& add(std::string name, std::string value);
  Record& add_all(const std::string& name, const std::vector<std::string>& values);
};

std::vector<Record> parse_records(std::string_view text);
std::string to_string(const Record& record);

// False for CMake's false constants, such as OFF, 0 and an empty text.
bool is_cmake_true(std::string_view text);

Record record_of(const ProcessResult& result);
ProcessResult process_result_of(const Record& record);

}  // namespace cudacompat
