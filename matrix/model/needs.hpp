// What a built file needs in order to start, apart from an image that fits the GPU. These are facts
// that were read from the file and its surroundings; matrix/rules/needs decides what they mean.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// Where a file's libraries were looked for.
enum class SearchedPlace {
  this_machine,
  package,  // not installed yet, so other packages may bring more
  root,     // a container image or root file system, which is all that the program will have
};

struct MissingLibrary {
  std::string name;
  std::string needed_by;
  std::string other_version;  // a library that was found and differs only in its version
  std::string off_the_path;   // a copy in a folder that the loader does not search
};

// How the loader came to a copy of a library.
enum class FoundBy { preload, rpath, library_path, environment, runpath, name, system };

struct LibraryCopy {
  std::string name;
  std::string path;
  FoundBy found_by = FoundBy::system;
  std::string better_path;  // another copy that the loader passes over, or empty
};

struct MissingSymbols {
  LibraryCopy library;
  std::string needed_by;
  std::vector<std::string> symbols;
};

struct RuntimeCompiler {
  Version version;
  bool version_is_lower_bound = false;
  bool asked_for_ptx = false;
  bool asked_for_cubin = false;
};

struct Needs {
  bool were_read = true;  // false for saved output that is older than these facts
  std::optional<Os> os;
  std::string processor;  // as `uname -m` names it; empty if unknown
  bool is_program = false;

  std::vector<std::string> driver_calls;
  bool links_driver = false;
  std::vector<std::string> runtime_calls;  // of a shared runtime; a static one shows none
  std::optional<RuntimeCompiler> nvrtc;

  // These cover the file and all that it loads.
  SearchedPlace place = SearchedPlace::this_machine;
  std::vector<MissingLibrary> missing_libraries;
  std::vector<MissingSymbols> missing_symbols;
  std::vector<LibraryCopy> shadowing_libraries;  // older than the bundled copy that they hide
  std::vector<std::string> runtimes;             // one name for each major version
};

}  // namespace cudacompat
