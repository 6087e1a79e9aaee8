// What CMake wrote down about a project, unevaluated.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "probe/cmake/plan.hpp"

namespace cudacompat {

struct DescribedTarget {
  Record properties;
  std::vector<Record> cuda_sources;

  std::string name() const { return properties.text("name"); }
  // Whether this project compiles it.
  bool is_compiled() const { return properties.find("SOURCE_DIR").has_value(); }
};

struct Request {
  Project project;
  std::vector<Check> checks;
  std::map<std::string, Record> folders;  // by path
  std::vector<DescribedTarget> targets;

  const Record& folder_of(const DescribedTarget& target) const;
  // The folder in which CUDA is enabled, or is about to be.
  const Record& cuda_folder() const;
  // Null for the top folder.
  const Record* parent_of(const Record& folder) const;
};

Request read_request(const std::filesystem::path& work);

}  // namespace cudacompat
