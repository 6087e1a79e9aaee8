// Lists the files under a folder of a place. Links are followed, but no file is listed twice, and a
// link to a folder above the top one, or out of an environment, is left alone.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/place/place.hpp"

namespace cudacompat {

struct WalkedFile {
  std::string path;  // by which it was reached
  std::string real_path;
};

struct FileWalk {
  std::vector<WalkedFile> files;        // sorted, with those behind links last
  std::vector<WalkedFile> file_links;   // second names of files, by which the loader may know them
  std::vector<std::string> dead_links;  // that are named like code
  std::vector<std::string> metadata;    // the *.dist-info and conda-meta folders
  std::vector<std::string> environments;  // the folders that hold those, or a pyvenv.cfg
  std::vector<UnreadableInput> unreadable;

  bool is_installed(const std::string& path) const;
};

// In a root, the folders that the kernel fills are passed over.
FileWalk walk_files(const Place& place, const std::string& top, bool is_root);

}  // namespace cudacompat
