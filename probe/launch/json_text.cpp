#include "probe/launch/json_text.hpp"

namespace cudacompat {
namespace {

// JSON holds only Unicode, so each byte is stored as the character with its number.
std::string bytes_as_characters(const std::string& bytes) {
  std::string text;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80) text += static_cast<char>(0xc0 | byte >> 6);
    text += byte >= 0x80 ? static_cast<char>(byte & 0xbf) : letter;
  }
  return text;
}

std::string characters_as_bytes(const std::string& text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto lead = static_cast<unsigned char>(text[at]);
    const bool is_pair = lead >= 0x80 && at + 1 < text.size();
    bytes += is_pair ? static_cast<char>(lead << 6 | (text[++at] & 0x3f)) : text[at];
  }
  return bytes;
}

void convert_strings(nlohmann::json& json, std::string (*convert)(const std::string&)) {
  if (json.is_string()) json = convert(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (nlohmann::json& item : json) convert_strings(item, convert);
}

}  // namespace

std::string dump_any_bytes(nlohmann::json json) {
  convert_strings(json, bytes_as_characters);
  return json.dump(-1, ' ', true);
}

nlohmann::json parse_any_bytes(std::string_view text) {
  nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  if (contains(text, "\\u")) convert_strings(json, characters_as_bytes);
  return json;
}

}  // namespace cudacompat
