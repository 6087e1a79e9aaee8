#include "probe/cmake/request/record.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

constexpr std::string_view record_mark = "\x1e";
constexpr std::string_view field_mark = "\x1f";

}  // namespace

std::optional<std::string> Record::find(std::string_view name) const {
  const auto found = std::find_if(fields.rbegin(), fields.rend(),
                                  [&](const auto& field) { return field.first == name; });
  if (found == fields.rend()) return std::nullopt;
  return found->second;
}

int Record::number(std::string_view name) const { return parse_number(text(name)).value_or(0); }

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

Record& Record::add(std::string name, std::string value) {
  fields.emplace_back(std::move(name), std::move(value));
  return *this;
}

Record& Record::add_all(const std::string& name, const std::vector<std::string>& values) {
  for (const std::string& value : values) add(name, value);
  return *this;
}

std::vector<Record> parse_records(std::string_view text) {
  std::vector<Record> records;
  for (const std::string& part : split(text, record_mark)) {
    const auto words = split(part, field_mark);
    if (words.empty()) continue;
    Record& record = records.emplace_back(Record{words.front()});
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
      const size_t equals = std::min(word->find('='), word->size() - 1);
      record.add(word->substr(0, equals), word->substr(equals + 1));
    }
  }
  return records;
}

std::string to_string(const Record& record) {
  std::string text = concat(record_mark, record.kind);
  for (const auto& [name, value] : record.fields) {
    text += concat(field_mark, name, '=',
                   replace_all(replace_all(value, record_mark, "?"), field_mark, "?"));
  }
  return text;
}

bool is_cmake_true(std::string_view text) {
  const std::string word = lowercase(text);
  for (const char* constant : {"", "0", "off", "no", "false", "n", "ignore", "notfound"}) {
    if (word == constant) return false;
  }
  return !ends_with(word, "-notfound");
}

Record record_of(const ProcessResult& result) {
  return {"process",
          {{"end", concat(static_cast<int>(result.end))},
           {"status", concat(result.status)},
           {"output", result.output},
           {"errors", result.errors}}};
}

ProcessResult process_result_of(const Record& record) {
  return {static_cast<ProcessResult::End>(record.number("end")),
          parse_number(record.text("status")).value_or(-1), record.text("output"),
          record.text("errors")};
}

}  // namespace cudacompat
