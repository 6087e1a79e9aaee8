#include "matrix/fleet/csv.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"

namespace cudacompat {

std::optional<CsvRecord> CsvReader::next() {
  if (rest_.empty()) return std::nullopt;
  CsvRecord record;
  record.line = line_++;
  const std::string_view start = rest_;
  read_fields(record);
  std::string_view text = start.substr(0, start.size() - rest_.size());
  const char padding[] = {delimiter_, ' ', '\t'};
  record.text = trim(text.substr(0, text.find_last_not_of(padding, text.npos, sizeof padding) + 1));
  const auto is_empty = [](const std::string& field) { return field.empty(); };
  if (std::all_of(record.fields.begin() + 1, record.fields.end(), is_empty)) {
    if (strip_prefix(record.text, "\"")) strip_suffix(record.text, "\"");
    if (const std::string cell = record.fields.front();
        contains(cell, ",") && !contains(cell, "\n")) {
      CsvRecord inner;
      CsvReader(cell, ',').read_fields(inner);
      record.fields = std::move(inner.fields);
    }
  }
  record.terminated = !rest_.empty();
  if (!strip_prefix(rest_, "\r\n")) rest_.remove_prefix(record.terminated ? 1 : 0);
  return record;
}

void CsvReader::read_fields(CsvRecord& record) {
  do {
    record.fields.push_back(read_field(record));
  } while (strip_prefix(rest_, {&delimiter_, 1}));
}

std::string CsvReader::read_field(CsvRecord& record) {
  while (strip_prefix(rest_, " ")) continue;
  std::string field = strip_prefix(rest_, "\"") ? read_quoted(record) : "";
  const char ends[] = {delimiter_, '\r', '\n'};
  const size_t end = std::min(rest_.find_first_of(ends, 0, sizeof ends), rest_.size());
  field += rest_.substr(0, end);
  rest_.remove_prefix(end);
  // Spreadsheets and web pages leave no-break spaces.
  return std::string(trim(replace_all(std::move(field), "\xC2\xA0", " ")));
}

std::string CsvReader::read_quoted(CsvRecord& record) {
  std::string field;
  while (true) {
    const size_t quote = rest_.find('"');
    field += rest_.substr(0, quote);
    record.open_quote = quote == std::string_view::npos;
    rest_.remove_prefix(record.open_quote ? rest_.size() : quote + 1);
    if (!strip_prefix(rest_, "\"")) break;
    field += '"';
  }
  line_ += static_cast<size_t>(std::count(field.begin(), field.end(), '\n'));
  return field;
}

}  // namespace cudacompat
