#include "matrix/release/file_pairs.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"

namespace cudacompat {
namespace {

constexpr size_t shortest_hash = 8;

bool is_version_or_hash(std::string_view word) {
  const bool hexadecimal = word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return parse_number(word) || (hexadecimal && word.size() >= shortest_hash);
}

// "libfoo" for lib/libfoo-1a2b3c4d.so.1.2, and "cublas64" for cublas64_12.dll.
std::string stem_of(const std::string& subject) {
  const std::string name =
      without_variant_words(subject.substr(subject.find_last_of("/\\!:(") + 1));
  const std::string stem = lowercase(name.substr(0, name.find('.')));
  const size_t mark = stem.find_last_of("-_");
  const bool versioned = mark != std::string::npos && is_version_or_hash(stem.substr(mark + 1));
  return versioned ? stem.substr(0, mark) : stem;
}

// Equal folders count first, from the innermost outwards; then an equal file name.
std::pair<size_t, bool> likeness(const Code& a, const Code& b) {
  const auto first = split(a.subject, "/\\!:");
  const auto second = split(b.subject, "/\\!:");
  if (first.empty() || second.empty()) return {0, false};
  const auto differs =
      std::mismatch(first.rbegin() + 1, first.rend(), second.rbegin() + 1, second.rend());
  return {static_cast<size_t>(differs.first - first.rbegin()), first.back() == second.back()};
}

const Code* likest(const Code& file, const std::vector<const Code*>& namesakes) {
  return *std::max_element(namesakes.begin(), namesakes.end(), [&](const Code* a, const Code* b) {
    return likeness(file, *a) < likeness(file, *b);
  });
}

}  // namespace

FilePairs pair_files(const std::vector<Code>& old_files, const std::vector<Code>& new_files) {
  std::map<std::string, std::vector<const Code*>> by_stem;
  for (const Code& file : new_files) by_stem[stem_of(file.subject)].push_back(&file);
  FilePairs pairs;
  for (size_t index = 0; index < old_files.size(); ++index) {
    const auto namesakes = by_stem.find(stem_of(old_files[index].subject));
    if (namesakes == by_stem.end()) continue;
    pairs.emplace_back(index, likest(old_files[index], namesakes->second) - new_files.data());
  }
  // Two single files are meant to be compared, whatever they are called.
  const auto is_single = [](const std::vector<Code>& files) {
    return !files.empty() && files.front().provenance == Provenance::named &&
           files.front().package.id.empty();
  };
  if (is_single(old_files) && is_single(new_files)) add_once(pairs, {0, 0});
  return pairs;
}

}  // namespace cudacompat
