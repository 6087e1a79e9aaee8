#include "probe/cmake/request/list_file.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/request/flag_kinds.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// The value that the variable had at the call is lost, so its name must tell.
bool may_expand_to_architecture_flags(const std::string& word) {
  constexpr std::string_view signs[] = {"arch", "gencode", "nvcc", "cuda_flags", "gpu_flags"};
  return starts_with(word, "$") &&
         std::any_of(std::begin(signs), std::end(signs),
                     [&](std::string_view sign) { return contains(word, sign); });
}

bool may_be_architecture_flag(const std::string& word) {
  const bool is_macro = starts_with(word, "-d") || starts_with(word, "/d");
  return !is_macro && (may_change_images(word) || may_expand_to_architecture_flags(word));
}

struct Word {
  std::string text;
  int line;
};

// A parenthesis is a word of its own, unless it stands in quotes.
std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  int line = 1;
  bool in_word = false;
  bool in_quotes = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '#' && !in_quotes) at = std::min(text.find('\n', at), text.size() - 1);
    const char letter = text[at];
    const bool is_escape = letter == '\\' && at + 1 < text.size() && text[at + 1] != '\n';
    const bool is_parenthesis = !in_quotes && (letter == '(' || letter == ')');
    const bool is_gap = contains(" \t\r\n\";", {&letter, 1});
    if (letter == '\n') ++line;
    if (letter == '"') in_quotes = !in_quotes;
    if (!is_gap && (!in_word || is_parenthesis)) words.push_back({in_quotes ? " " : "", line});
    if (!is_gap) words.back().text += text[is_escape ? ++at : at];
    in_word = !is_gap && !is_parenthesis;
  }
  return words;
}

}  // namespace

ListFile::ListFile(const std::string& folder, const std::string& top)
    : folder_(fs::u8path(folder)), top_(fs::u8path(top)) {
  read(folder_ / "CMakeLists.txt");
}

void ListFile::read(const fs::path& file) {
  if (!files_.insert(file.lexically_normal()).second) return;
  const std::vector<Word> words = words_of(try_read_file(file).value_or(""));
  int depth = 0;
  Call call;
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at].text;
    if (word == "(" && depth++ == 0) {
      call = {lowercase(words[at - 1].text),
              {},
              concat(file.lexically_normal().generic_u8string(), ':', words[at].line)};
    } else if (word == ")" && depth > 0 && --depth == 0) {
      if (!call.arguments.empty()) calls_.push_back(call);
    } else if (depth > 0) {
      if (call.command == "include" && call.arguments.empty())
        read_included(file, std::string(trim(word)));
      call.arguments.push_back(lowercase(trim(word)));
    }
  }
}

// A variable in front of the name is taken for one of the usual folders.
void ListFile::read_included(const fs::path& from, std::string name) {
  if (const size_t end = name.rfind("}/"); end != name.npos) name.erase(0, end + 2);
  if (!ends_with(name, ".cmake")) name += ".cmake";
  for (const fs::path& folder :
       {folder_, from.parent_path(), folder_ / "cmake", top_, top_ / "cmake"}) {
    std::error_code absent;
    if (fs::is_regular_file(folder / fs::u8path(name), absent))
      return read(folder / fs::u8path(name));
  }
}

bool ListFile::Call::sets(const std::string& variable) const {
  return command == "set" && arguments.front() == lowercase(variable);
}

bool ListFile::Call::sets_to(const std::string& variable, const std::string& list) const {
  return sets(variable) && arguments == split(lowercase(concat(variable, ';', list)), "; ");
}

bool ListFile::yields_to_cache(const std::string& variable) const {
  const std::string name = lowercase(variable);
  return std::any_of(calls_.begin(), calls_.end(), [&](const Call& call) {
    const auto at = std::find(call.arguments.begin(), call.arguments.end(), name);
    return ends_with(call.command, "if") && at != call.arguments.end() &&
           at != call.arguments.begin() && (at[-1] == "not" || at[-1] == "defined");
  });
}

bool ListFile::forces_cache(const std::string& variable) const {
  const auto forces = [&](const Call& call) {
    return call.sets(variable) && call.arguments.back() == "force";
  };
  return std::any_of(calls_.begin(), calls_.end(), forces) && !yields_to_cache(variable);
}

bool ListFile::sets_literally(const std::string& variable, const std::string& list) const {
  return std::any_of(calls_.begin(), calls_.end(),
                     [&](const Call& call) { return call.sets_to(variable, list); });
}

std::string ListFile::place_of_set(const std::string& variable, const std::string& list) const {
  const bool is_literal = sets_literally(variable, list);
  const auto last = std::find_if(calls_.rbegin(), calls_.rend(), [&](const Call& call) {
    return is_literal ? call.sets_to(variable, list) : call.sets(variable);
  });
  return last != calls_.rend() ? last->place : (folder_ / "CMakeLists.txt").generic_u8string();
}

bool ListFile::feeds_architectures(const std::string& variable) const {
  const std::string value = lowercase(concat("${", variable, '}'));
  const auto is_feed = [&](const std::string& name, const std::string& next) {
    return next == value && (name == "cmake_cuda_architectures" || name == "cuda_architectures");
  };
  return std::any_of(calls_.begin(), calls_.end(), [&](const Call& call) {
    const auto& words = call.arguments;
    // A default for the cache is read only once.
    return starts_with(call.command, "set") &&
           std::adjacent_find(words.begin(), words.end(), is_feed) != words.end() &&
           (!holds(words, "cache") || words.back() == "force");
  });
}

bool ListFile::may_define_architecture_flags() const {
  return std::any_of(calls_.begin(), calls_.end(), [](const Call& call) {
    return call.command == "add_definitions" &&
           std::any_of(call.arguments.begin(), call.arguments.end(), may_be_architecture_flag);
  });
}

}  // namespace cudacompat
