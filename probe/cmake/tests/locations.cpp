#include "probe/cmake/tests/locations.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "probe/cmake/cuda_files.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Kind = PlannedTarget::Kind;

bool has_file(const PlannedTarget& target) {
  return target.kind == Kind::linked || target.kind == Kind::archive;
}

// Old policies allow a target any name, and a generator expression does not.
bool fits_in_expression(const std::string& name) {
  return lowercase(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.:+-") ==
         name.npos;
}

bool exists(const std::string& path) {
  std::error_code absent;
  return fs::exists(fs::u8path(path), absent);
}

}  // namespace

// No generator takes a path with a line break, and no target's name has a tab.
std::string locations_to_evaluate(const Plan& plan) {
  std::string text;
  for (const PlannedTarget& target : plan.targets) {
    if (!fits_in_expression(target.name)) continue;
    if (has_file(target))
      text += concat("file ", target.name, "\t$<TARGET_FILE:", target.name, ">\n");
    // An archive names its members itself, and locating objects is slow.
    const bool has_cuda_objects = target.kind == Kind::objects
                                      ? target.may_have_code() || target.is_named
                                      : target.has_cuda_sources && target.kind != Kind::archive;
    if (has_cuda_objects)
      text += concat("objects ", target.name, "\t$<TARGET_OBJECTS:", target.name, ">\n");
  }
  for (size_t index = 0; index < plan.checks.size(); ++index) {
    text += concat("files ", index, '\t', join(plan.checks[index].files, ";"), '\n');
  }
  return text;
}

Locations::Locations(const fs::path& work, const std::string& configuration) {
  for (const std::string& line :
       split(read_file(work / fs::u8path("built-" + configuration)), "\r\n")) {
    const size_t tab = line.find('\t');
    paths_.emplace(line.substr(0, tab), line.substr(tab + 1));
  }
}

std::vector<std::string> Locations::paths_under(const std::string& key) const {
  const auto found = paths_.find(key);
  return found == paths_.end() ? std::vector<std::string>{} : split(found->second, ";");
}

std::vector<std::string> Locations::outputs_of(const PlannedTarget& target) const {
  if (target.kind == Kind::external) return outputs_in(target.external_folder);
  return has_file(target) ? paths_under("file " + target.name) : objects_of(target);
}

std::vector<std::string> Locations::objects_of(const PlannedTarget& target) const {
  return paths_under("objects " + target.name);
}

bool Locations::is_built(const PlannedTarget& target) const {
  const std::vector<std::string> outputs = outputs_of(target);
  return !outputs.empty() && std::all_of(outputs.begin(), outputs.end(), exists);
}

std::vector<std::string> Locations::files_of(const Plan& plan, size_t check) const {
  std::vector<std::string> files = paths_under(concat("files ", check));
  for (std::string& file : files) {
    std::vector<std::string> places;
    for (const std::string& folder : plan.checks[check].file_folders)
      places.push_back((fs::u8path(folder) / fs::u8path(file)).generic_u8string());
    const auto found = std::find_if(places.begin(), places.end(), exists);
    file = found != places.end() ? *found : places.at(0);
  }
  return files;
}

}  // namespace cudacompat
