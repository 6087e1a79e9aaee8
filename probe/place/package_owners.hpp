// Which installed package owns each file, from the records of pip and conda.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/place/place.hpp"

namespace cudacompat {

class PackageOwners {
 public:
  // `metadata` are the *.dist-info and conda-meta folders.
  PackageOwners(const Place& place, const std::vector<std::string>& metadata);

  // Null if no package does.
  const Package* owner_of(const std::string& path) const;

 private:
  void add(Package package, const std::string& base, const std::string& files);

  std::vector<Package> packages_;
  std::unordered_map<std::string, size_t> owners_;
};

}  // namespace cudacompat
