#include "probe/cmake/request/target_flags.hpp"

#include <algorithm>
#include <set>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words words_of(const Words& options) {
  Words words;
  for (const std::string& item : options) {
    std::string_view option = item;
    append(words, strip_prefix(option, "SHELL:") ? split_command_line(option) : Words{item});
  }
  return words;
}

// Puts the content of each options file in its place. The compiler runs in the build folder, and a
// file that is not there yet leaves doubt.
FlagKinds sort_with_files(const Request& request, const Words& flags, bool& in_doubt) {
  Words words;
  for (size_t at = 0; at < flags.size(); ++at) {
    std::string_view names = flags[at];
    if (!strip_prefix(names, "--options-file") && !strip_prefix(names, "-optf")) {
      words.push_back(flags[at]);
      continue;
    }
    if (!strip_prefix(names, "=") && at + 1 < flags.size()) names = flags[++at];
    for (const std::string& name : split(names, ",")) {
      const auto text =
          try_read_file(fs::u8path(request.project.text("CMAKE_BINARY_DIR")) / fs::u8path(name));
      in_doubt = in_doubt || !text || contains(*text, "options-file") || contains(*text, "-optf");
      append(words, split_command_line(text.value_or("")));
    }
  }
  return sort_by_kind(words);
}

// A property that was never set is off, in a project from before CMake 3.18.
std::optional<std::string> unless_off(std::optional<std::string> architectures) {
  const bool off = architectures && !architectures->empty() && !is_cmake_true(*architectures);
  return off ? std::nullopt : architectures;
}

bool names_file(std::string_view text, std::initializer_list<std::string_view> endings) {
  const Words words = split(text, ";>,");
  return std::find_first_of(words.begin(), words.end(), endings.begin(), endings.end(),
                            ends_with) != words.end();
}

bool differs_by_configuration(const Record& folder) {
  const auto configurations = folder.all("configuration_flags");
  return std::any_of(configurations.begin(), configurations.end(), [&](const std::string& flags) {
    return flags != configurations.front() &&
           (may_change_images(flags) || may_change_images(configurations.front()));
  });
}

// A host compiler has an -arch of its own on some systems, and an --offload-arch for other GPUs.
bool names_nvidia_target(std::string_view flags) {
  return contains(flags, "-gencode") || contains(flags, "=sm_") || contains(flags, " sm_") ||
         contains(flags, "=compute_");
}

}  // namespace

std::string FlagChoice::key() const {
  return concat(join(folder_arch_flags, " "), '\n', architectures.value_or("OFF"), '\n',
                join(flags.arch, " "), '\n', join(flags.relevant, " "), '\n', flags.stray_value);
}

FlagChoice folder_choice(const Request& request, const Record& folder) {
  const auto configurations = folder.all("configuration_flags");
  const std::string flags =
      concat(folder.text("CMAKE_CUDA_FLAGS"), ' ', configurations.empty() ? "" : configurations[0]);
  FlagChoice choice{{}, unless_off(folder.find("CMAKE_CUDA_ARCHITECTURES"))};
  choice.flags = sort_with_files(request, split_command_line(flags), choice.in_doubt);
  choice.folder_arch_flags.swap(choice.flags.arch);
  return choice;
}

FlagReader::FlagReader(const Request& request, const TargetGraph& graph)
    : request_(request), graph_(graph) {
  for (const DescribedTarget& target : request.targets) {
    constexpr const char* name = "INTERFACE_COMPILE_OPTIONS";
    interfaces_.push_back(
        {options_of(target.properties, name),
         names_nvidia_target(join(options_of(target.properties, name, "CXX").items, " ")),
         names_file(target.properties.text("INTERFACE_SOURCES"), {".cu"})});
  }
}

FlagReader::Options FlagReader::options_of(const Record& record, const char* name,
                                           const char* language) const {
  Evaluated options = graph_.evaluate_property(record, name, language);
  const bool sets_architectures =
      std::any_of(options.items.begin(), options.items.end(), may_change_images) &&
      !sort_by_kind(words_of(options.items)).arch.empty();
  return {std::move(options.items), sets_architectures,
          std::any_of(options.undecided.begin(), options.undecided.end(), may_change_images)};
}

// Only the folder's `other` flags are kept: CMake has tried those on a file of its own.
void FlagReader::add_flags(FlagChoice& choice, const Record& owner, const Words& options) const {
  const Options line = options_of(owner, "COMPILE_FLAGS");
  Words words = split_command_line(join(line.items, " "));
  append(words, words_of(options));
  FlagKinds more = sort_with_files(request_, words, choice.in_doubt);
  append(choice.flags.arch, std::move(more.arch));
  append(choice.flags.relevant, std::move(more.relevant));
  if (!more.stray_value.empty()) choice.flags.stray_value = more.stray_value;
  choice.in_doubt = choice.in_doubt || line.in_doubt;
}

// CMake does not reveal the flags that add_definitions() passes to a folder and those below it.
const FlagChoice& FlagReader::choice_of(const Record& folder) const {
  const auto [place, is_new] = folder_choices_.try_emplace(&folder);
  FlagChoice& choice = place->second;
  if (!is_new) return choice;
  choice = folder_choice(request_, folder);
  choice.in_doubt = choice.in_doubt || differs_by_configuration(folder);
  for (const Record* above = &folder; above != nullptr; above = request_.parent_of(*above)) {
    choice.in_doubt =
        choice.in_doubt || request_.list_file_of(*above).may_define_architecture_flags();
  }
  return choice;
}

FlagChoice FlagReader::shared_choice(size_t index, const TargetGraph::Closure& used,
                                     std::string& flags_place) const {
  const Record& properties = request_.targets[index].properties;
  FlagChoice choice = choice_of(request_.folder_of(request_.targets[index]));
  choice.architectures = unless_off(properties.find("CUDA_ARCHITECTURES"));
  Words options;
  std::string place;
  const auto add_options = [&](const Options& more, const char* kind, size_t owner) {
    // CMake passes a repeated option once, where it first stands.
    for (const std::string& option : more.items) add_once(options, option);
    choice.in_doubt = choice.in_doubt || more.in_doubt;
    if (more.sets_architectures)
      place = concat("the ", kind, " options of ", request_.targets[owner].name());
  };
  add_options(options_of(properties, "COMPILE_OPTIONS"), "compile", index);
  for (const size_t other : used.targets) add_options(interfaces_[other].cuda, "interface", other);
  if (properties.is_on("CUDA_SEPARABLE_COMPILATION") &&
      request_.project.text("CMAKE_CUDA_COMPILER_ID") != "Clang") {
    options.emplace_back("-rdc=true");
  }
  add_flags(choice, properties, options);
  if (!choice.folder_arch_flags.empty()) flags_place = "CMAKE_CUDA_FLAGS";
  if (!choice.flags.arch.empty())
    flags_place = place.empty() ? "the compile options of " + properties.text("name") : place;
  return choice;
}

bool FlagReader::compiles_cxx_as_cuda(const DescribedTarget& target,
                                      const TargetGraph::Closure& used) const {
  if (!target.has_cxx_sources) return false;
  const std::string compiler =
      fs::u8path(request_.project.text("CMAKE_CXX_COMPILER")).filename().u8string();
  return contains(compiler, "nvcc") ||
         names_nvidia_target(request_.folder_of(target).text("CMAKE_CXX_FLAGS")) ||
         names_nvidia_target(
             join(options_of(target.properties, "COMPILE_OPTIONS", "CXX").items, " ")) ||
         std::any_of(used.targets.begin(), used.targets.end(),
                     [&](size_t other) { return interfaces_[other].makes_cxx_cuda; });
}

bool FlagReader::leaves_doubt(const FlagChoice& choice, const TargetGraph::Closure& used) const {
  const auto sets_images = [&](size_t target) {
    return interfaces_[target].cuda.in_doubt || interfaces_[target].cuda.sets_architectures;
  };
  // With no list in sight, it may come from an imported target that only a subfolder can see.
  const bool list_unseen =
      !choice.architectures && !choice.has_raw_flags() &&
      std::any_of(used.others.begin(), used.others.end(),
                  [](const std::string* name) { return may_be_unseen_library(*name); });
  return choice.in_doubt || list_unseen || contains(choice.architectures.value_or(""), "$<") ||
         std::any_of(used.possible.begin(), used.possible.end(), sets_images);
}

TargetFlags FlagReader::read(size_t index) const {
  const DescribedTarget& target = request_.targets[index];
  const Record& properties = target.properties;
  // OptiX's own code is compiled by the driver for whatever GPU it has.
  if (!target.is_compiled() || properties.is_on("CUDA_OPTIX_COMPILATION")) return {};
  const TargetGraph::Closure used = graph_.used_by(index);
  const bool inherits_sources =
      std::any_of(used.targets.begin(), used.targets.end(),
                  [&](size_t other) { return interfaces_[other].passes_on_cuda_sources; });
  const bool computes_sources = names_file(properties.text("computed_sources"), {".cu"});
  const bool has_language = request_.project.find("CMAKE_CUDA_COMPILER").has_value();
  TargetFlags result{has_language &&
                     (inherits_sources || computes_sources || !target.cuda_sources.empty())};
  for (const char* name :
       {"CUDA_PTX_COMPILATION", "CUDA_CUBIN_COMPILATION", "CUDA_FATBIN_COMPILATION"}) {
    result.makes_bare_images =
        result.makes_bare_images || (result.has_cuda_sources && properties.is_on(name));
  }
  // FindCUDA and custom commands hand their code over as objects.
  result.has_unseen_code =
      !properties.text("object_sources").empty() || compiles_cxx_as_cuda(target, used);
  if (!result.has_cuda_sources) return result;

  const FlagChoice shared = shared_choice(index, used, result.flags_place);
  bool in_doubt = result.makes_bare_images;
  std::set<std::string> seen;
  const auto add_source = [&](FlagChoice choice, std::string name) {
    in_doubt = in_doubt || leaves_doubt(choice, used);
    if (seen.insert(choice.key()).second)
      result.sources.push_back({std::move(choice), std::move(name)});
  };
  if (inherits_sources) add_source(shared, "");
  for (const Record& source : target.cuda_sources) {
    const Options options = options_of(source, "COMPILE_OPTIONS");
    FlagChoice choice = shared;
    add_flags(choice, source, options.items);
    choice.in_doubt = choice.in_doubt || options.in_doubt;
    const std::string name = choice.flags.arch == shared.flags.arch ? "" : source.text("path");
    if (result.flags_place.empty() && !name.empty()) result.flags_place = "the options of " + name;
    add_source(std::move(choice), name);
  }
  if (in_doubt) result.sources.clear();
  result.has_unseen_code = result.has_unseen_code || computes_sources || result.sources.empty();
  return result;
}

}  // namespace cudacompat
