// Where a loader looks for a library, and in what order: ld.so for ELF files, and Windows for DLLs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "probe/place/place.hpp"

namespace cudacompat {

struct LibraryPath {
  Place* place;
  std::string path;
  FoundBy found_by = FoundBy::system;
};

// A file in the tree of what one program loads.
struct LoadedFile : LibraryPath {
  const Binary* binary = nullptr;
  std::string name;                    // by which it was asked for
  const LoadedFile* loader = nullptr;  // null for the program
};

// What a place's loader is given.
struct SearchSettings {
  Place* this_machine;
  std::vector<std::string> library_paths;  // on this machine; as if they led LD_LIBRARY_PATH
  std::string library_path_variable;       // LD_LIBRARY_PATH, or PATH on Windows
  std::string preload;
  bool searches_system = true;
  std::string confined_to;  // if set, RPATH and RUNPATH count only inside this folder
  // By lower-case name, the libraries that came with the input. Python packages load those by hand.
  std::multimap<std::string, std::string> bundled;
  bool programs_find_bundled = true;
};

class LoadOrder {
 public:
  LoadOrder(Place& place, SearchSettings settings)
      : place_(place), settings_(std::move(settings)) {}

  const SearchSettings& settings() const { return settings_; }
  // The paths to try. `is_for_program` says that nothing can have loaded the library beforehand.
  std::vector<LibraryPath> paths_for(const std::string& name, const LoadedFile& needer,
                                     bool is_for_program);
  // Those of `bundled`, the nearest to the needer first.
  std::vector<LibraryPath> bundled_copies(const std::string& name, const LoadedFile& needer) const;

 private:
  using Paths = std::vector<LibraryPath>;

  void add_folder(Place* place, const std::string& folder, const std::string& name,
                  FoundBy found_by, const LoadedFile& needer, Paths& paths);
  void add_search_path(const std::vector<std::string>& entries, const LoadedFile& owner,
                       const std::string& name, FoundBy found_by, Paths& paths);
  const std::vector<std::string>& system_paths(const std::string& name);

  Place& place_;
  SearchSettings settings_;
  std::optional<std::string> loader_cache_;
  std::vector<std::string> system_folders_;
  std::map<std::string, std::vector<std::string>> system_paths_;
  std::map<std::pair<Place*, std::string>, std::vector<std::string>> listings_;
};

// Those that /etc/ld.so.conf and the files that it includes name.
std::vector<std::string> configured_folders(const Place& root);

}  // namespace cudacompat
