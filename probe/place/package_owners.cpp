#include "probe/place/package_owners.hpp"

#include <algorithm>

namespace cudacompat {
namespace {

std::string field_in(const std::string& metadata, std::string_view label) {
  for (const std::string& line : split(metadata, "\r\n")) {
    std::string_view value = line;
    if (strip_prefix(value, label)) return std::string(trim(value));
  }
  return "";
}

// "torch-2.8.0.dist-info" has the name and the version too, though spelled for a file system.
Package pip_package(const Place& place, const std::string& folder) {
  const std::string metadata = place.text_of(joined(folder, "METADATA"));
  Package package{place.name_of(folder), Package::Installer::pip, field_in(metadata, "Name:"),
                  field_in(metadata, "Version:")};
  const auto parts = split(replace_all(file_name_of(folder), ".dist-info", ""), "-");
  if (package.name.empty() && !parts.empty())
    package = {package.id, package.installer, parts.front(), parts.back()};
  return package;
}

// The file is called name-version-build.json, and the name may have dashes.
Package conda_package(const Place& place, const std::string& record) {
  const std::string name = file_name_of(record);
  const size_t build = name.rfind('-');
  const size_t version = build == 0 || build == name.npos ? name.npos : name.rfind('-', build - 1);
  if (version == name.npos) return {place.name_of(record), Package::Installer::conda, name};
  return {place.name_of(record), Package::Installer::conda, name.substr(0, version),
          name.substr(version + 1, build - version - 1)};
}

}  // namespace

PackageOwners::PackageOwners(const Place& place, const std::vector<std::string>& metadata) {
  // conda's come first: its packages hold pip's records too, but conda must replace them.
  for (const std::string& folder : metadata) {
    if (file_name_of(folder) != "conda-meta") continue;
    for (const std::string& name : place.names_in(folder)) {
      const std::string record = joined(folder, name);
      if (ends_with(name, ".json"))
        add(conda_package(place, record), parent_of(folder), place.text_of(record));
    }
  }
  for (const std::string& folder : metadata) {
    if (ends_with(folder, ".dist-info"))
      add(pip_package(place, folder), parent_of(folder), place.text_of(joined(folder, "RECORD")));
  }
}

void PackageOwners::add(Package package, const std::string& base, const std::string& files) {
  packages_.push_back(std::move(package));
  for (const std::string& file : split(files, "\r\n")) {
    std::string folder = base;
    std::string_view name = file;
    while (strip_prefix(name, "../")) folder = parent_of(folder);
    owners_.emplace(joined(folder, name), packages_.size() - 1);
  }
}

const Package* PackageOwners::owner_of(const std::string& path) const {
  const auto found = owners_.find(path);
  return found == owners_.end() ? nullptr : &packages_[found->second];
}

}  // namespace cudacompat
