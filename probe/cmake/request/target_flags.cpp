#include "probe/cmake/request/target_flags.hpp"

#include <algorithm>
#include <set>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/request/list_file.hpp"

namespace cudacompat {
namespace {

// CMake passes a repeated option once, and so does this.
void append_unless_repeated(std::vector<std::string>& flags, const std::vector<std::string>& more) {
  if (std::search(flags.begin(), flags.end(), more.begin(), more.end()) == flags.end()) {
    append(flags, more);
  }
}

// Only the folder's `other` flags are kept: CMake has tried those on a file of its own.
void add_flags(FlagChoice& choice, const FlagKinds& more) {
  append_unless_repeated(choice.flags.arch, more.arch);
  append_unless_repeated(choice.flags.relevant, more.relevant);
}

// A property that was never set is off, in a project from before CMake 3.18.
std::optional<std::string> unless_off(std::optional<std::string> architectures) {
  const bool off = architectures && !architectures->empty() && !is_cmake_true(*architectures);
  return off ? std::nullopt : architectures;
}

bool names_cuda_source(std::string_view text) {
  const auto words = split(text, ";>,");
  return std::any_of(words.begin(), words.end(),
                     [](const std::string& word) { return ends_with(word, ".cu"); });
}

// Such a target makes files that the program loads by hand.
bool makes_bare_images(const Record& properties) {
  return properties.is_on("CUDA_PTX_COMPILATION") || properties.is_on("CUDA_CUBIN_COMPILATION") ||
         properties.is_on("CUDA_FATBIN_COMPILATION") || properties.is_on("CUDA_OPTIX_COMPILATION");
}

bool differs_by_configuration(const Record& folder) {
  const auto configurations = folder.all("configuration_flags");
  return std::any_of(configurations.begin(), configurations.end(), [&](const std::string& flags) {
    return flags != configurations.front() &&
           (may_change_images(flags) || may_change_images(configurations.front()));
  });
}

// CMake's and CUDA's own imported targets set no architectures.
bool may_be_unseen_target(const std::string& name) {
  for (const char* harmless : {"CUDA::", "Threads::", "OpenMP::", "MPI::"}) {
    if (starts_with(name, harmless)) return false;
  }
  return !starts_with(name, "-") && name.find_first_of("/\\") == std::string::npos && name != "m" &&
         name != "dl" && name != "rt" && name != "pthread" && !starts_with(name, "cu");
}

}  // namespace

std::string FlagChoice::key() const {
  return concat(architectures.value_or("OFF"), '\n', join(flags.arch, " "), '\n',
                join(flags.relevant, " "));
}

FlagChoice folder_choice(const Record& folder) {
  const auto configurations = folder.all("configuration_flags");
  const std::string flags =
      concat(folder.text("CMAKE_CUDA_FLAGS"), ' ', configurations.empty() ? "" : configurations[0]);
  return {unless_off(folder.find("CMAKE_CUDA_ARCHITECTURES")),
          sort_by_kind(split_command_line(flags))};
}

FlagReader::FlagReader(const Request& request, const TargetGraph& graph)
    : request_(request), graph_(graph) {
  for (const DescribedTarget& target : request.targets) {
    interfaces_.push_back(options_of(target.properties, "INTERFACE_COMPILE_OPTIONS"));
    passes_on_cuda_sources_.push_back(
        names_cuda_source(target.properties.text("INTERFACE_SOURCES")));
  }
}

FlagReader::Options FlagReader::options_of(const Record& record, const char* options_name) const {
  std::vector<std::string> flags;
  Evaluated options = graph_.evaluate_property(record, options_name);
  if (!starts_with(options_name, "INTERFACE_")) {
    const Evaluated line = graph_.evaluate_property(record, "COMPILE_FLAGS");
    flags = split_command_line(join(line.items, " "));
    append(options.undecided, line.undecided);
  }
  for (const std::string& item : options.items) {
    std::string_view option = item;
    const auto words =
        strip_prefix(option, "SHELL:") ? split_command_line(option) : std::vector{item};
    append(flags, words);
  }
  return {sort_by_kind(flags),
          std::any_of(options.undecided.begin(), options.undecided.end(), may_change_images)};
}

bool FlagReader::leaves_doubt(const FlagChoice& choice, const TargetGraph::Closure& used) const {
  const auto in_doubt = [&](size_t target) { return interfaces_[target].in_doubt; };
  const auto sets_images = [&](size_t target) {
    return in_doubt(target) || !interfaces_[target].flags.arch.empty();
  };
  // With no list in sight, it may come from an imported target that only a subfolder can see.
  const bool list_unseen =
      !choice.architectures && choice.flags.arch.empty() &&
      std::any_of(used.others.begin(), used.others.end(),
                  [](const std::string* name) { return may_be_unseen_target(*name); });
  return list_unseen || contains(choice.architectures.value_or(""), "$<") ||
         std::any_of(used.targets.begin(), used.targets.end(), in_doubt) ||
         std::any_of(used.possible.begin(), used.possible.end(), sets_images);
}

bool FlagReader::has_unseen_flags(const Record& folder) const {
  if (const auto known = unseen_flags_.find(&folder); known != unseen_flags_.end())
    return known->second;
  const Record* parent = request_.parent_of(folder);
  const bool unseen = ListFile(folder).may_define_architecture_flags() ||
                      (parent != nullptr && has_unseen_flags(*parent));
  return unseen_flags_[&folder] = unseen;
}

TargetFlags FlagReader::read(size_t index) const {
  const DescribedTarget& target = request_.targets[index];
  if (!target.is_compiled() || makes_bare_images(target.properties)) return {};
  const TargetGraph::Closure used = graph_.used_by(index);
  const bool inherits_sources =
      std::any_of(used.targets.begin(), used.targets.end(),
                  [&](size_t other) { return passes_on_cuda_sources_[other]; });
  const bool computes_sources =
      names_cuda_source(join(target.properties.all("computed_sources"), ";"));
  TargetFlags result{inherits_sources || computes_sources || !target.cuda_sources.empty()};
  if (!result.has_cuda) return result;

  const Record& folder = request_.folder_of(target);
  FlagChoice shared = folder_choice(folder);
  shared.architectures = unless_off(target.properties.find("CUDA_ARCHITECTURES"));
  if (!shared.flags.arch.empty()) result.flags_place = "CMAKE_CUDA_FLAGS";
  const auto add_options = [&](const Options& options, const char* kind, size_t owner) {
    add_flags(shared, options.flags);
    if (options.flags.arch.empty()) return;
    result.flags_place = concat("the ", kind, " options of ", request_.targets[owner].name());
  };
  const Options own = options_of(target.properties, "COMPILE_OPTIONS");
  add_options(own, "compile", index);
  for (const size_t other : used.targets) add_options(interfaces_[other], "interface", other);
  const bool is_nvcc = request_.project.settings.text("CMAKE_CUDA_COMPILER_ID") != "Clang";
  if (is_nvcc && target.properties.is_on("CUDA_SEPARABLE_COMPILATION")) {
    add_flags(shared, sort_by_kind({"-rdc=true"}));
  }

  bool in_doubt = own.in_doubt || differs_by_configuration(folder) || has_unseen_flags(folder);
  std::set<std::string> seen;
  const auto add_source = [&](FlagChoice choice, std::string name) {
    in_doubt = in_doubt || leaves_doubt(choice, used);
    if (seen.insert(choice.key()).second)
      result.sources.push_back({std::move(choice), std::move(name)});
  };
  if (inherits_sources) add_source(shared, "");
  for (const Record& source : target.cuda_sources) {
    const Options options = options_of(source, "COMPILE_OPTIONS");
    in_doubt = in_doubt || options.in_doubt;
    FlagChoice choice = shared;
    add_flags(choice, options.flags);
    const std::string name = options.flags.arch.empty() ? "" : source.text("path");
    if (result.flags_place.empty() && !name.empty()) result.flags_place = "the options of " + name;
    add_source(std::move(choice), name);
  }
  if (in_doubt) result.sources.clear();
  return result;
}

}  // namespace cudacompat
