// Where the targets end up, which only CMake's generator knows.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "probe/cmake/plan.hpp"

namespace cudacompat {

// Text with generator expressions, which CMake evaluates into `work`/built-<configuration>.
std::string locations_to_evaluate(const Plan& plan);

class Locations {
 public:
  // Throws InputError.
  Locations(const std::filesystem::path& work, const std::string& configuration);

  // Its file, or its objects if it has none. For an ExternalProject, all that it has built.
  std::vector<std::string> outputs_of(const PlannedTarget& target) const;
  // Empty for an archive, and for a target without CUDA sources.
  std::vector<std::string> objects_of(const PlannedTarget& target) const;
  bool is_built(const PlannedTarget& target) const;
  // What FILES names, as full paths.
  std::vector<std::string> files_of(const Plan& plan, size_t check) const;

 private:
  std::vector<std::string> paths_under(const std::string& key) const;

  std::map<std::string, std::string> paths_;
};

}  // namespace cudacompat
