#include "matrix/fleet/csv_values.hpp"

#include <string>

#include "matrix/model/text.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// Takes off what keeps a cell as text ('9.0 or ="9.0"), and undoes a decimal comma.
std::string plain_number(std::string_view cell) {
  return replace_all(join(split(cell, "'=\""), ""), ",", ".");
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

}  // namespace cudacompat
