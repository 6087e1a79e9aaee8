#include "probe/cmake/configure/list_origin.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

using Origin = ListOrigin::Kind;

constexpr const char* cmake_list = "CMAKE_CUDA_ARCHITECTURES";
constexpr const char* pytorch_list = "TORCH_CUDA_ARCH_LIST";

std::optional<ArchList> try_to_parse(const std::string& text) {
  try {
    return parse_arch_list(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool makes_same_images(const std::string& text, const ArchList& list) {
  const auto entries_of = [](const ArchList& some) { return list_of(images_of(some, {})).entries; };
  const auto other = try_to_parse(text);
  return other && entries_of(*other) == entries_of(list);
}

std::optional<ArchList> given_on_command_line(const Request& request, const std::string& name) {
  const Record& settings = request.project;
  if (!contains(settings.text("help " + name), "command line")) return std::nullopt;
  return try_to_parse(settings.text("cached " + name));
}

// Projects often turn 120 into 120a, or 80 into 80-real.
bool keeps(const ArchList& effective, const ArchList& given) {
  return std::all_of(given.entries.begin(), given.entries.end(), [&](const ArchEntry& entry) {
    return std::any_of(
        effective.entries.begin(), effective.entries.end(),
        [&](const ArchEntry& other) { return other.arch.number == entry.arch.number; });
  });
}

// A project may set the variable only as a default, or only to pass on what -D gave it.
bool follows_cache(const Request& request, const Record& setter, const std::string& name) {
  const ListFile& file = request.list_file_of(setter);
  const auto given = given_on_command_line(request, name);
  if (!given) return file.yields_to_cache(name);
  const auto effective = try_to_parse(setter.text(name));
  return effective && keeps(*effective, *given) &&
         (file.yields_to_cache(name) || !file.sets_literally(name, setter.text(name)));
}

// Of CMAKE_CUDA_ARCHITECTURES or TORCH_CUDA_ARCH_LIST, as a folder sees it.
ListOrigin origin_of_variable(const Request& request, const Record& folder,
                              const std::string& name) {
  const auto value = folder.find(name);
  const auto sets_it = [&](const Record* other) {
    return other != nullptr && value && other->is_on("hides " + name) && other->find(name) == value;
  };
  const auto set_in = [&](const Record& setter) {
    return ListOrigin{Origin::variable,
                      request.list_file_of(setter).place_of_set(name, value.value_or(""))};
  };
  if (sets_it(&folder)) {
    const Record* setter = &folder;
    while (sets_it(request.parent_of(*setter)) &&
           !request.list_file_of(*setter).sets_literally(name, *value)) {
      setter = request.parent_of(*setter);
    }
    return follows_cache(request, *setter, name) ? ListOrigin{Origin::cache} : set_in(*setter);
  }
  for (const Record* other = &folder; other != nullptr; other = request.parent_of(*other)) {
    if (request.list_file_of(*other).forces_cache(name)) return set_in(*other);
  }
  return {Origin::cache};
}

bool is_plain_numbers(const std::string& list) {
  return list.find_first_not_of("0123456789;") == list.npos;
}

}  // namespace

std::vector<ProjectOption> architecture_options(const Request& request,
                                                const std::vector<Check>& checks) {
  std::vector<ProjectOption> options;
  for (const auto& field : request.cache.fields) {
    const auto declares = [&](const Check& check) { return check.arch_variable == field.first; };
    const bool is_likely = field.first != pytorch_list && is_named_for_architectures(field.first);
    if (is_likely || std::any_of(checks.begin(), checks.end(), declares))
      options.push_back({field.first, field.second});
  }
  return options;
}

// An option that is empty, or holds a word, leaves the choice to the project until it is given.
std::optional<ListOrigin> OriginFinder::feeding_option(const Record& folder,
                                                       const std::string& list,
                                                       bool may_be_unset) const {
  for (const auto& [name, value] : request_.cache.fields) {
    const std::set<int> numbers = architectures_in(value);
    const bool fits = numbers.empty()
                          ? value == list || (may_be_unset && is_named_for_architectures(name))
                          : numbers == architectures_in(list);
    for (const Record* above = &folder; fits && above != nullptr;
         above = request_.parent_of(*above)) {
      if (request_.list_file_of(*above).feeds_architectures(name))
        return ListOrigin{Origin::option, name, value};
    }
  }
  return std::nullopt;
}

ListOrigin OriginFinder::find_origin(const Record& folder, const std::string& list) const {
  const bool is_folders = list == folder.text(cmake_list);
  const bool is_cached = is_folders && !folder.is_on(concat("hides ", cmake_list));
  ListOrigin origin =
      is_folders ? origin_of_variable(request_, folder, cmake_list) : ListOrigin{Origin::property};
  if (is_plain_numbers(list)) origin.value = list;
  if (auto option = feeding_option(folder, list, false)) return *option;
  if (is_cached && origin.kind == Origin::cache) return origin;
  if (auto option = origin_among(options_, architectures_in(list))) return *option;
  if (origin.kind == Origin::cache) return origin;
  return feeding_option(folder, list, true).value_or(origin);
}

ListOrigin OriginFinder::of_list(const Record& folder, const std::string& list,
                                 const std::string& target) {
  const auto [place, is_new] = known_.try_emplace({&folder, list});
  if (is_new) place->second = find_origin(folder, list);
  ListOrigin origin = place->second;
  if (origin.kind == Origin::property) origin.place = target;
  return origin;
}

ListOrigin OriginFinder::of_flags(const Record& folder, const ArchList& made,
                                  const std::string& place) const {
  const auto variable = folder.find(pytorch_list);
  const auto exported = environment_variable(pytorch_list);
  // PyTorch's package leaves the flags that it added in NVCC_FLAGS_EXTRA, also when it chose them.
  const bool added_by_pytorch =
      folder.is_on("Torch_FOUND") && makes_same_images(folder.text("NVCC_FLAGS_EXTRA"), made);
  if (!added_by_pytorch && !makes_same_images(variable.value_or(exported.value_or("")), made)) {
    return origin_among(options_, architectures_in(images_of(made, {})))
        .value_or(ListOrigin{Origin::flags, place});
  }
  // The package copies the environment's value into the variable.
  const bool is_cached = request_.project.find(concat("cached ", pytorch_list)).has_value();
  const bool is_exported = exported && !is_cached && variable.value_or(*exported) == *exported;
  ListOrigin origin =
      is_exported ? ListOrigin{} : origin_of_variable(request_, folder, pytorch_list);
  origin.spelling = Spelling::pytorch;
  return origin;
}

bool has_default_list(const Request& request, const DescribedTarget& target,
                      Arch compiler_default) {
  const Record& folder = request.folder_of(target);
  const std::string list = to_string(compiler_default);
  const bool chosen = folder.is_on(concat("hides ", cmake_list)) && folder.text(cmake_list) == list;
  // The help text is CMake's own; -D leaves another.
  return target.properties.text("CUDA_ARCHITECTURES") == list &&
         request.project.text(concat("help ", cmake_list)) == "CUDA architectures" &&
         request.project.text(concat("cached ", cmake_list)) == list && !chosen &&
         environment_variable("CUDAARCHS").value_or("").empty();
}

std::optional<ArchList> overridden_list(const Request& request, const ArchList& effective) {
  auto given = given_on_command_line(request, cmake_list);
  return given && !keeps(effective, *given) ? given : std::nullopt;
}

}  // namespace cudacompat
