#include "matrix/lists/pasted_text.hpp"

#include <utility>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// Word processors and web pages change quotes and spaces. Python and people put a space after the
// commas inside a flag's value. Quotes that group a flag's codes must outlast the unquoting.
constexpr std::pair<std::string_view, std::string_view> repairs[] = {
    {"\xE2\x80\x9C", "\""},      {"\xE2\x80\x9D", "\""},
    {"\xE2\x80\x98", "'"},       {"\xE2\x80\x99", "'"},
    {"\xC2\xA0", " "},           {", code=", ",code="},
    {", compute_", ",compute_"}, {", sm_", ",sm_"},
    {" +PTX", "+PTX"},           {"SHELL:", ""},
    {",code=\"", ",code=[\""},   {",code='", ",code=['"}};

constexpr std::string_view list_settings[] = {"TORCH_CUDA_ARCH_LIST=",
                                              "CUDAARCHS=",
                                              "CMAKE_CUDA_ARCHITECTURES=",
                                              "CMAKE_CUDA_ARCHITECTURES:STRING=",
                                              "CUDA_ARCHITECTURES=",
                                              "CMAKE_CUDA_FLAGS=",
                                              "CUDA_FLAGS=",
                                              "CUDAFLAGS=",
                                              "NVCC_FLAGS=",
                                              "NVCCFLAGS=",
                                              "NVCC_APPEND_FLAGS=",
                                              "NVCC_PREPEND_FLAGS="};

std::string_view without_setting(std::string_view word) {
  std::string_view value = word;
  strip_prefix(value, "-D");
  for (const std::string_view setting : list_settings) {
    if (strip_prefix(value, setting)) return value;
  }
  return word;
}

// Whatever stands inside a macro or in another tool's options is not for nvcc.
bool is_opaque(std::string_view word) { return starts_with(word, "-D") || starts_with(word, "-X"); }

std::string_view without_wrapping(std::string_view word) {
  constexpr std::string_view wrapping = "[](),\"'`\\^";
  const size_t first = word.find_first_not_of(wrapping);
  if (first == std::string_view::npos) return {};
  return word.substr(first, word.find_last_not_of(wrapping) - first + 1);
}

void add_pieces(std::string_view word, std::vector<std::string>& words) {
  for (const std::string& piece : split(word, is_opaque(word) ? ";" : "; \t\r\n")) {
    const std::string_view bare = without_wrapping(piece);
    if (!bare.empty()) words.emplace_back(bare);
  }
}

}  // namespace

std::vector<std::string> pasted_words(std::string_view text) {
  std::string repaired(text);
  for (const auto& [from, to] : repairs) repaired = replace_all(std::move(repaired), from, to);
  std::vector<std::string> words;
  for (const std::string& word : split_command_line(repaired)) {
    if (word == "export" || word == "set" || word == "ENV") continue;
    const bool is_passed_on =
        !words.empty() && starts_with(words.back(), "-X") && !contains(words.back(), "=");
    if (is_passed_on) {
      words.push_back(word);
    } else {
      add_pieces(without_setting(word), words);
    }
  }
  return words;
}

}  // namespace cudacompat
