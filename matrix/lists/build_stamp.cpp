#include "matrix/lists/build_stamp.hpp"

#include "matrix/model/input_error.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
std::string build_stamp_of(const Code& code) {
  std::string stamp = to_string(code.toolkit.value());
  for (const Unit& unit : code.units) {
    std::vector<std::string> words;
    for (const Image& image : unit.images) {
      words.push_back(encode_image(image));
    }
    stamp += concat('/', join(words, "+"));
  }
  return stamp;
}

Code parse_build_stamp(std::string_view stamp) {
  const auto parts = split(stamp, "/");
  Code code;
  code.subject = "this program";
  code.toolkit = read_toolkit_version(parts.empty() ? "" : parts.front());
  for (size_t i = 1; i < parts.size(); ++i) {
    Unit& unit = code.units.emplace_back();
    for (const auto& word : split(parts[i], "+")) {
      const auto image = decode_image(word);
      if (!image) throw InputError("'", word, "' in the build stamp is not an image like sm_86");
      unit.images.push_back(*image);
    }
  }
  return code;
}

}  // namespace cudacompat
