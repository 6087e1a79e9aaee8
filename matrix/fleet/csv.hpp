#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudacompat {

struct CsvRecord {
  std::vector<std::string> fields;  // unquoted and trimmed
  std::string_view text;            // all of it, without outer quotes and empty fields at its end
  size_t line = 0;                  // where it starts
  bool terminated = false;          // a line break follows it
  bool open_quote = false;          // the text ends inside a quoted field
};

// Reads records one by one. Lines end in LF, CRLF or CR. A record that a spreadsheet kept in a
// single cell is split at its commas.
class CsvReader {
 public:
  CsvReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  std::optional<CsvRecord> next();

 private:
  void read_fields(CsvRecord& record);
  std::string read_field(CsvRecord& record);
  std::string read_quoted(CsvRecord& record);

  std::string_view rest_;
  char delimiter_;
  size_t line_ = 1;
};

}  // namespace cudacompat
