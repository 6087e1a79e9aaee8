#include "probe/cmake/request/list_file.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/request/flag_kinds.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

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

}  // namespace

std::string list_file_of(const Record& folder) { return folder.text("path") + "/CMakeLists.txt"; }

ListFile::ListFile(const Record& folder) {
  const auto text = try_read_file(std::filesystem::u8path(list_file_of(folder)));
  for (const std::string& line : split(lowercase(text.value_or("")), "\n")) {
    const std::string code = line.substr(0, line.find('#'));
    append(words_, split(replace_all(replace_all(code, "(", " ( "), ")", " ) "), " \t\r\";"));
  }
}

bool ListFile::yields_to_cache(const std::string& variable) const {
  const std::string name = lowercase(variable);
  return has({"not", name}) || has({"not", "defined", name});
}

bool ListFile::forces_cache(const std::string& variable) const {
  for (const Words& arguments : calls_of("set")) {
    if (arguments.front() == lowercase(variable) && arguments.back() == "force")
      return !yields_to_cache(variable);
  }
  return false;
}

bool ListFile::sets_literally(const std::string& variable, const std::string& list) const {
  return has(split(lowercase(concat("set ( ", variable, ' ', list, " )")), "; "));
}

bool ListFile::may_define_architecture_flags() const {
  const std::vector<Words> calls = calls_of("add_definitions");
  return std::any_of(calls.begin(), calls.end(), [](const Words& arguments) {
    return std::any_of(arguments.begin(), arguments.end(), may_be_architecture_flag);
  });
}

bool ListFile::has(const Words& phrase) const {
  return std::search(words_.begin(), words_.end(), phrase.begin(), phrase.end()) != words_.end();
}

std::vector<ListFile::Words> ListFile::calls_of(const std::string& command) const {
  const Words opening{command, "("};
  std::vector<Words> calls;
  auto at = words_.begin();
  while ((at = std::search(at, words_.end(), opening.begin(), opening.end())) != words_.end()) {
    const auto first = at + 2;
    at = std::find(first, words_.end(), ")");
    if (first != at) calls.emplace_back(first, at);
  }
  return calls;
}

}  // namespace cudacompat
