#include "matrix/lists/build_stamp.hpp"

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr std::string_view narrowed_word = "narrowed";
constexpr std::string_view dependency_word = "linked";
constexpr std::string_view more_part = "more";

Unit parse_unit(std::string_view part, Version toolkit) {
  Unit unit;
  for (const std::string& word : split(part, "+")) {
    if (word == narrowed_word) {
      unit.role = UnitRole::narrowed;
    } else if (word == dependency_word) {
      unit.role = UnitRole::dependency;
    } else if (word == allowed_in_stamp) {
      unit.library = word;
    } else if (auto image = decode_image(word)) {
      const bool lacks_version = image->kind == ImageKind::ptx && image->ptx_isa == Version{};
      if (lacks_version) image->ptx_isa = ptx_isa_of(toolkit);
      unit.images.push_back(*image);
    } else {
      throw InputError("'", word, "' in the build stamp is not an image like sm_86");
    }
  }
  return unit;
}

}  // namespace

std::string build_stamp_of(const Code& code, const std::vector<std::string>& allow_partial) {
  std::vector<std::string> parts{to_string(code.toolkit.value())};
  for (const Unit& unit : code.units) {
    std::vector<std::string> words;
    if (is_declared(code, unit, allow_partial)) words.emplace_back(allowed_in_stamp);
    if (unit.role == UnitRole::narrowed) words.emplace_back(narrowed_word);
    if (unit.role == UnitRole::dependency) words.emplace_back(dependency_word);
    for (const Image& image : unit.images) words.push_back(encode_image(image));
    add_once(parts, join(words, "+"));
  }
  if (!code.expected.requested_is_complete) parts.emplace_back(more_part);
  return join(parts, "/");
}

Code parse_build_stamp(std::string_view stamp) {
  const auto parts = split(stamp, "/");
  Code code;
  code.toolkit = read_toolkit_version(parts.empty() ? "" : parts.front());
  for (size_t index = 1; index < parts.size(); ++index) {
    if (parts[index] == more_part) {
      code.expected.requested_is_complete = false;
    } else {
      code.units.push_back(parse_unit(parts[index], *code.toolkit));
    }
  }
  return code;
}

}  // namespace cudacompat
