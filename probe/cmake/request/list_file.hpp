// A folder's CMakeLists.txt, read for what CMake cannot be asked: which command set a variable, and
// the flags that add_definitions() was given.
#pragma once

#include <string>
#include <vector>

#include "probe/cmake/request/record.hpp"

namespace cudacompat {

std::string list_file_of(const Record& folder);

class ListFile {
 public:
  explicit ListFile(const Record& folder);

  // if(NOT DEFINED ...) and the like.
  bool yields_to_cache(const std::string& variable) const;
  bool forces_cache(const std::string& variable) const;
  bool sets_literally(const std::string& variable, const std::string& list) const;

  bool may_define_architecture_flags() const;

 private:
  using Words = std::vector<std::string>;

  bool has(const Words& phrase) const;
  // The arguments of each call of a command.
  std::vector<Words> calls_of(const std::string& command) const;

  Words words_;  // in lower case, without comments
};

}  // namespace cudacompat
