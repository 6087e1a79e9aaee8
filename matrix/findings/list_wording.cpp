#include "matrix/findings/list_wording.hpp"

#include <algorithm>
#include <map>

#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

using Origin = ListOrigin::Kind;

bool takes_raw_flags(const ArchList& list, const ListOrigin& origin) {
  if (origin.kind == Origin::option || origin.kind == Origin::switches) return false;
  return origin.kind == Origin::flags || origin.kind == Origin::unknown ||
         list.spelling == Spelling::nvcc || !can_spell(list, list.spelling);
}

// The number in "sm_86", "8.6+PTX" or "86-real", and what stands around it.
struct StyledWord {
  std::string prefix;
  std::optional<Arch> arch;
  bool dotted = false;
  std::string suffix;
};

StyledWord take_apart(const std::string& word) {
  const size_t start = std::min(word.find_first_of("0123456789"), word.size());
  const size_t end = std::min(word.find_first_not_of("0123456789.af", start), word.size());
  const std::string number = word.substr(start, end - start);
  return {word.substr(0, start), parse_arch(replace_all(number, ".", "")), contains(number, "."),
          word.substr(end)};
}

// A project may use its entries as numbers, so a new one gets no suffix that the old ones lack.
std::string in_style_of(const std::string& value, const ArchList& list) {
  const std::vector<std::string> words = split(value, ";, ");
  const StyledWord model = take_apart(words.empty() ? "" : words.front());
  std::map<Arch, std::string> entries;
  for (const ArchEntry& entry : list.entries) {
    const auto is_entry = [&](const std::string& word) {
      const auto arch = take_apart(word).arch;
      return arch && arch->number == entry.arch.number &&
             (*arch == entry.arch || arch->variant == Variant::plain);
    };
    const auto kept = std::find_if(words.begin(), words.end(), is_entry);
    const bool is_as_it_was = kept != words.end() && !(entry.cubin && ends_with(*kept, "-virtual"));
    const std::string number =
        model.dotted ? to_string(entry.arch.capability()) : concat(entry.arch.number);
    const std::string word =
        concat(model.arch ? model.prefix : "", number, suffix_of(entry.arch.variant),
               model.suffix == "-real" && !entry.ptx ? "-real" : "");
    // An entry that the project itself turned into an `a` target keeps the user's word.
    const bool is_new_variant =
        is_as_it_was && take_apart(*kept).arch != entry.arch &&
        std::any_of(list.entries.begin(), list.entries.end(), [&](const ArchEntry& other) {
          return other.cubin && other.arch == take_apart(*kept).arch;
        });
    if (is_as_it_was && !is_new_variant) {
      entries[*take_apart(*kept).arch] = *kept;
    } else {
      entries.emplace(entry.arch, word);
    }
  }
  std::vector<std::string> spelled;
  for (const auto& [arch, word] : entries) spelled.push_back(word);
  const size_t mark = value.find_first_of(";, ");
  return join(spelled, mark == value.npos ? ";" : value.substr(mark, 1));
}

// Such projects build for one architecture at a time.
std::string flip_switches(const ArchList& list, const ListOrigin& origin) {
  std::string flags;
  for (const auto& [number, name] : origin.switches) {
    const auto is_wanted = [number = number](const ArchEntry& entry) {
      return entry.arch.number == number;
    };
    if (name == origin.place || std::none_of(list.entries.begin(), list.entries.end(), is_wanted))
      continue;
    flags += concat(flags.empty() ? "" : ", and in a build of its own ", "-D", origin.place,
                    "=OFF -D", name, "=ON");
  }
  return flags.empty() ? concat("an option like ", origin.place, " for ", list) : flags;
}

}  // namespace

std::string how_to_set(const ArchList& list, const ListOrigin& origin) {
  if (origin.kind == Origin::switches) return flip_switches(list, origin);
  if (origin.kind == Origin::option) {
    const bool is_shorthand = list.shorthand != Shorthand::none;
    return concat("-D", origin.place, '=',
                  shell_quoted(is_shorthand ? to_string(list) : in_style_of(origin.value, list)));
  }
  if (takes_raw_flags(list, origin)) {
    const std::string place = origin.place.empty() ? "" : concat(" in ", origin.place);
    return concat("the architecture flags", place, ": ", spell(list, Spelling::nvcc));
  }
  const bool keeps_style = !origin.value.empty() && list.shorthand == Shorthand::none;
  const std::string quoted =
      concat('"', keeps_style ? in_style_of(origin.value, list) : spell(list, list.spelling), '"');
  const bool pytorch = list.spelling == Spelling::pytorch;
  const char* variable = pytorch ? "TORCH_CUDA_ARCH_LIST" : "CMAKE_CUDA_ARCHITECTURES";
  if (origin.kind == Origin::keyword) return concat("cudacompat_check(ARCHITECTURES ", quoted, ")");
  if (origin.kind == Origin::property) {
    return concat("set_property(TARGET ", origin.place, " PROPERTY CUDA_ARCHITECTURES ", quoted,
                  ")");
  }
  if (origin.kind == Origin::variable)
    return concat("set(", variable, ' ', quoted, ") in ", origin.place);
  return concat(pytorch && origin.kind == Origin::user_input ? "" : "-D", variable, '=', quoted);
}

std::string how_to_change(const ArchList& list, const ListOrigin& origin) {
  return concat(takes_raw_flags(list, origin) ? "change " : "", how_to_set(list, origin));
}

}  // namespace cudacompat
