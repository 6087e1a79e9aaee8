#include "matrix/fleet/name_words.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

using Words = std::vector<std::string>;

// Often typed with no space before or after them. A longer one comes before its own start.
constexpr std::string_view glued_prefixes[] = {"nvidia", "geforce", "quadro", "tesla", "jetson",
                                               "titan",  "rtx",     "gtx",    "gts",   "gt",
                                               "pro",    "nvs",     "dgxs",   "dgx",   "agx"};
constexpr std::string_view glued_suffixes[] = {"super", "ti", "ada", "v2"};

// Brands, boards and memory, with a # for each run of digits. None changes the capability.
constexpr std::string_view decorations[] = {
    "nvidia", "corporation", "tesla",     "grid",   "gpu",    "graphics", "generation", "edition",
    "server", "workstation", "with",      "max",    "q",      "maxq",     "design",     "sxm",
    "sxm#",   "pcie",        "nvl",       "nvl#",   "dgxs",   "fhhl",     "ls",         "sff",
    "ac",     "lhr",         "embedded",  "hgx",    "nvgpu",  "mig",      "gb",         "#gb",
    "#g",     "hbm#",        "hbm#e",     "gddr#",  "gddr#x", "cnx",      "founders",   "active",
    "tensor", "core",        "developer", "devkit", "kit",    "oem",      "lc",         "dc",
    "jhh",    "special",     "collectors"};
// Revisions, board numbers and the profiles of vGPU and MIG. A model's own name can have these
// shapes too, so they count as decoration only after one.
constexpr std::string_view trailing_decorations[] = {"#e", "h", "pg#", "me", "gfx", "all"};
constexpr std::string_view vgpu_profiles[] = {"#q", "#c", "#a", "#b", "#cme"};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool has_digit(std::string_view word) { return std::any_of(word.begin(), word.end(), is_digit); }

template <typename List>
bool is_one_of(std::string_view word, const List& list) {
  return std::find(std::begin(list), std::end(list), word) != std::end(list);
}

std::string shape_of(std::string_view word) {
  std::string shape;
  for (const char letter : word) {
    if (!is_digit(letter) || !ends_with(shape, "#")) shape += is_digit(letter) ? '#' : letter;
  }
  return shape;
}

void add_unglued(std::string_view word, Words& words) {
  if (word.empty()) return;
  for (const std::string_view prefix : glued_prefixes) {
    if (!strip_prefix(word, prefix)) continue;
    words.emplace_back(prefix);
    return add_unglued(word, words);
  }
  for (const std::string_view suffix : glued_suffixes) {
    if (!has_digit(word) || !strip_suffix(word, suffix)) continue;
    add_unglued(word, words);
    words.emplace_back(suffix);
    return;
  }
  if (shape_of(word) == "#d") {  // the 4090 D
    words.emplace_back(word.substr(0, word.size() - 1));
    word = "d";
  }
  words.emplace_back(word == "mobile" || word == "notebook" ? "laptop" : word);
}

// A profile can lack its letter, as in A10-24 and A100-1-5C.
std::string with_profile_letters(const std::string& name) {
  Words parts = split(name, "-");
  for (size_t at = 1; at < parts.size(); ++at) {
    if (parts[at].size() <= 2 && parse_number(parts[at])) parts[at] += 'q';
  }
  return join(parts, "-");
}

Words raw_words(std::string_view name) {
  std::string text = with_profile_letters(lowercase(name));
  const auto is_separator = [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); };
  std::replace_if(text.begin(), text.end(), is_separator, ' ');
  Words words;
  for (const std::string& word : split(replace_all(' ' + text, " mx ", " mx"), " ")) {
    add_unglued(word, words);
  }
  return words;
}

// The 80 of "80 GB", or the 200 of "PG509-200".
bool is_part_of_decoration(const Words& words, size_t at) {
  if (shape_of(words[at]) != "#") return false;
  return (at + 1 < words.size() && words[at + 1] == "gb") ||
         (at > 0 && shape_of(words[at - 1]) == "pg#");
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  const Words all = raw_words(name);
  Words words;
  for (size_t at = 0; at < all.size(); ++at) {
    const std::string shape = shape_of(all[at]);
    if (is_one_of(shape, decorations) || is_part_of_decoration(all, at)) continue;
    const bool after_model = std::any_of(words.begin(), words.end(), has_digit);
    const bool is_profile = is_one_of(shape, vgpu_profiles);
    if (!after_model || !(is_profile || is_one_of(shape, trailing_decorations))) {
      words.push_back(all[at]);
    } else if (is_profile && words.size() == 2 && words.front() == "rtx") {
      // RTX6000-4Q is the Quadro: its successors have their generation in the name.
      words.emplace_back("quadro");
    }
  }
  return words;
}

}  // namespace cudacompat
