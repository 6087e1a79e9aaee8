#include "probe/cmake/configure/list_origin.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/cmake/request/list_file.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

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
  const Record& settings = request.project.settings;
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
  const ListFile file(setter);
  if (!request.project.settings.find("cached " + name)) return file.yields_to_cache(name);
  const auto given = given_on_command_line(request, name);
  const auto effective = try_to_parse(setter.text(name));
  return given && effective && keeps(*effective, *given) &&
         (file.yields_to_cache(name) || !file.sets_literally(name, setter.text(name)));
}

}  // namespace

ListOrigin origin_of_variable(const Request& request, const Record& folder,
                              const std::string& name) {
  const auto value = folder.find(name);
  const auto sets_it = [&](const Record* other) {
    return other != nullptr && value && other->is_on("hides " + name) && other->find(name) == value;
  };
  if (sets_it(&folder)) {
    const Record* setter = &folder;
    while (sets_it(request.parent_of(*setter)) && !ListFile(*setter).sets_literally(name, *value)) {
      setter = request.parent_of(*setter);
    }
    if (follows_cache(request, *setter, name)) return {ListOrigin::Kind::cache};
    return {ListOrigin::Kind::variable, list_file_of(*setter)};
  }
  for (const Record* other = &folder; other != nullptr; other = request.parent_of(*other)) {
    if (ListFile(*other).forces_cache(name))
      return {ListOrigin::Kind::variable, list_file_of(*other)};
  }
  return {ListOrigin::Kind::cache};
}

std::optional<ListOrigin> origin_in_pytorch(const Request& request, const Record& folder,
                                            const ArchList& from_flags) {
  const auto variable = folder.find(pytorch_list);
  const auto exported = environment_variable(pytorch_list);
  // PyTorch's package leaves the flags that it added in NVCC_FLAGS_EXTRA, also when it chose them.
  const bool added_by_pytorch =
      folder.is_on("Torch_FOUND") && makes_same_images(folder.text("NVCC_FLAGS_EXTRA"), from_flags);
  if (!added_by_pytorch && !makes_same_images(variable.value_or(exported.value_or("")), from_flags))
    return std::nullopt;
  // The package copies the environment's value into the variable.
  const bool is_cached = request.project.settings.find(concat("cached ", pytorch_list)).has_value();
  if (exported && !is_cached && variable.value_or(*exported) == *exported) return ListOrigin{};
  return origin_of_variable(request, folder, pytorch_list);
}

bool has_default_list(const Request& request, const DescribedTarget& target,
                      Arch compiler_default) {
  const Record& settings = request.project.settings;
  const Record& folder = request.folder_of(target);
  const std::string list = to_string(compiler_default);
  const bool chosen = folder.is_on(concat("hides ", cmake_list)) && folder.text(cmake_list) == list;
  // The help text is CMake's own; -D leaves another.
  return settings.text(concat("help ", cmake_list)) == "CUDA architectures" &&
         settings.text(concat("cached ", cmake_list)) == list &&
         target.properties.text("CUDA_ARCHITECTURES") == list && !chosen &&
         environment_variable("CUDAARCHS").value_or("").empty();
}

std::optional<ArchList> overridden_list(const Request& request, const ArchList& effective) {
  auto given = given_on_command_line(request, cmake_list);
  return given && !keeps(effective, *given) ? given : std::nullopt;
}

}  // namespace cudacompat
