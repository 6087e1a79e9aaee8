// JSON that only this release of the tool writes and reads: the plan, the caches, and what comes
// back through the launcher. Paths and compiler output need not be UTF-8, and any bytes survive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "probe/snapshot/json_fields.hpp"

namespace cudacompat {

// One line of ASCII.
std::string dump_any_bytes(nlohmann::json json);
// A discarded value if the text is not JSON.
nlohmann::json parse_any_bytes(std::string_view text);

template <typename T>
std::string to_json_text(const T& value) {
  return dump_any_bytes(to_json_value(value));
}

// Nothing if the text is damaged or cut short.
template <typename T>
std::optional<T> from_json_text(std::string_view text) {
  try {
    T value;
    from_json_value(parse_any_bytes(text), value);
    return value;
  } catch (const BadField&) {
    return std::nullopt;
  }
}

}  // namespace cudacompat
