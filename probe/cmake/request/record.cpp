#include "probe/cmake/request/record.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// Removes the text up to and with the separator, and gives what stood before that.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + separator.size()));
  return part;
}

}  // namespace

std::optional<std::string> Record::find(std::string_view name) const {
  const auto found = std::find_if(fields.rbegin(), fields.rend(),
                                  [&](const auto& field) { return field.first == name; });
  if (found == fields.rend()) return std::nullopt;
  return found->second;
}

bool Record::is_on(std::string_view name) const { return is_cmake_true(text(name)); }

std::vector<std::string> Record::list(std::string_view name) const {
  return split(text(name), ";");
}

std::vector<std::string> Record::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& field : fields) {
    if (field.first == name) values.push_back(field.second);
  }
  return values;
}

std::vector<Record> parse_records(std::string_view text) {
  const std::string_view mark = trim(take_until(text, "\n"));
  const std::string record_separator = concat('\x1e', mark);
  const std::string field_separator = concat('\x1f', mark);
  std::vector<Record> records;
  while (!text.empty()) {
    std::string_view rest = take_until(text, record_separator);
    if (rest.empty()) continue;
    Record& record = records.emplace_back(Record{std::string(take_until(rest, field_separator))});
    while (!rest.empty()) {
      std::string_view value = take_until(rest, field_separator);
      const std::string_view name = take_until(value, "=");
      const bool is_unset = starts_with(value, name) && value.substr(name.size()) == "-NOTFOUND";
      if (!is_unset) record.fields.emplace_back(name, value);
    }
  }
  return records;
}

bool is_cmake_true(std::string_view text) {
  const std::string word = lowercase(text);
  for (const char* constant : {"", "0", "off", "no", "false", "n", "ignore", "notfound"}) {
    if (word == constant) return false;
  }
  return !ends_with(word, "-notfound");
}

// CMake drops a line break that follows the opening bracket.
std::string cmake_quoted(std::string_view text) {
  std::string equals = "=";
  while (contains(text, ']' + equals)) equals += '=';
  return concat('[', equals, '[', starts_with(text, "\n") ? "\n" : "", text, ']', equals, ']');
}

}  // namespace cudacompat
