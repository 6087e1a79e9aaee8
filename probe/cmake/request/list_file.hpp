// A folder's CMakeLists.txt and the files that it plainly includes, read for what CMake cannot be
// asked: which command set a variable and from what, and the flags given to add_definitions().
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace cudacompat {

class ListFile {
 public:
  // `top` is the project's top source folder.
  ListFile(const std::string& folder, const std::string& top);

  // if(NOT DEFINED ...) and the like.
  bool yields_to_cache(const std::string& variable) const;
  bool forces_cache(const std::string& variable) const;
  bool sets_literally(const std::string& variable, const std::string& list) const;
  // "file:line" of the set() that gives this list, or else of the last one, or else the file.
  std::string place_of_set(const std::string& variable, const std::string& list) const;
  // Whether the variable's value is given to CMAKE_CUDA_ARCHITECTURES or to that property.
  bool feeds_architectures(const std::string& variable) const;

  bool may_define_architecture_flags() const;

 private:
  struct Call {
    std::string command;                 // in lower case
    std::vector<std::string> arguments;  // likewise, and without quotes
    std::string place;

    bool sets(const std::string& variable) const;
    bool sets_to(const std::string& variable, const std::string& list) const;
  };

  void read(const std::filesystem::path& file);
  void read_included(const std::filesystem::path& from, std::string name);

  std::filesystem::path folder_;
  std::filesystem::path top_;
  std::set<std::filesystem::path> files_;
  std::vector<Call> calls_;
};

}  // namespace cudacompat
