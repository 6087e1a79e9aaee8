#include "matrix/fleet/csv_columns.hpp"

#include <algorithm>
#include <initializer_list>

#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// Titles, and what failed nodes printed, come before the first header or row.
constexpr size_t most_leading_lines = 10'000;
// Sorting a sheet puts rows above the header.
constexpr size_t most_lines_above_header = 50;

// Takes off what keeps a cell as text ('9.0 or ="9.0"), and undoes a decimal comma.
std::string plain_number(std::string_view cell) {
  return replace_all(join(split(cell, "'=\""), ""), ",", ".");
}

std::optional<size_t> column_named(const std::vector<std::string>& titles,
                                   std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::find(titles.begin(), titles.end(), name);
    if (found != titles.end()) return static_cast<size_t>(found - titles.begin());
  }
  return std::nullopt;
}

// A header that names all three columns beats one that names two, which beats a row.
int certainty_of(const CsvColumns& columns) {
  if (columns.from_values) return 3;
  return 2 * (!!columns.name + !!columns.capability + !!columns.driver);
}

std::optional<size_t> only(const std::vector<size_t>& columns) {
  return columns.size() == 1 ? std::optional(columns.front()) : std::nullopt;
}

}  // namespace

std::optional<Capability> parse_capability_cell(std::string_view cell) {
  std::string text = plain_number(cell);
  const size_t dot = text.find('.');
  while (dot != std::string::npos && text.size() > dot + 2 && text.back() == '0') text.pop_back();
  const auto whole = parse_number(text);
  if (whole && *whole < first_undotted_capability) text += ".0";
  return parse_capability(text);
}

std::optional<DriverVersion> parse_driver_cell(std::string_view cell) {
  std::string text = plain_number(cell);
  if (text.size() > 2 && text.find('.') == text.size() - 2) text += '0';
  return parse_driver_number(text);
}

CsvColumns columns_named_by(const CsvRecord& record) {
  std::vector<std::string> titles;
  for (const std::string& field : record.fields) {
    // With no colon, npos + 1 is the start.
    titles.push_back(join(split(lowercase(field.substr(field.find(':') + 1)), " _-"), ""));
  }
  return {column_named(titles, {"gpuname", "name", "gpu", "model"}),
          column_named(titles, {"computecap", "computecapability", "capability", "cc"}),
          column_named(titles, {"driverversion", "driver"}),
          column_named(titles, {"hostname", "host", "nodename", "node", "machine"}),
          record.fields.size(),
          contains(record.fields.front(), ":")};
}

std::optional<CsvColumns> columns_shown_by(const CsvRecord& record) {
  const std::string& first = record.fields.front();
  const size_t prefix_end = first.find(": ");
  const bool prefixed = prefix_end != std::string::npos && prefix_end < first.find(' ');
  std::vector<size_t> drivers;
  std::vector<size_t> capabilities;
  std::vector<size_t> names;
  const auto cell_at = [&](size_t column) {
    return column == 0 && prefixed ? trim(std::string_view(first).substr(prefix_end + 1))
                                   : record.fields[column];
  };
  for (size_t column = 0; column < record.fields.size(); ++column) {
    const std::string number = plain_number(cell_at(column));
    if (number.find_first_not_of("0123456789.") != std::string::npos) {
      names.push_back(column);
    } else if (contains(number, ".") && !ends_with(number, ".00")) {  // no index, and no wattage
      if (parse_driver_cell(number)) drivers.push_back(column);
      if (parse_capability_cell(number)) capabilities.push_back(column);
    }
  }
  if (drivers.size() != 1 || capabilities.size() > 1) return std::nullopt;
  if (names.size() > 1 || capabilities.empty()) {
    remove_where(names, [&](size_t column) { return !is_gpu_name(cell_at(column)); });
  }
  if (names.size() != 1) return std::nullopt;
  return {
      {only(names), only(capabilities), only(drivers), {}, record.fields.size(), prefixed, true}};
}

CsvLayout layout_of(std::string_view text) {
  CsvLayout best;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    CsvReader reader(text, delimiter);
    while (const auto record = reader.next()) {
      const bool has_enough = best.columns.suffice();
      if (record->line >
          (has_enough ? best.first_line + most_lines_above_header : most_leading_lines))
        break;
      CsvColumns columns = columns_named_by(*record);
      if (columns.suffice() && columns.capability) return {delimiter, record->line, columns};
      if (!has_enough) columns = columns_shown_by(*record).value_or(columns);
      if (certainty_of(columns) > certainty_of(best.columns))
        best = {delimiter, record->line, columns};
    }
  }
  return best;
}

}  // namespace cudacompat
