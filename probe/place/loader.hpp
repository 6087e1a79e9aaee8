// Loads a file as the loader would, without running anything, and notes what it would lack.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/place/load_order.hpp"

namespace cudacompat {

// One file with all that it loads.
struct Process {
  std::deque<LoadedFile> files;  // the file itself first, then breadth first
  std::vector<MissingLibrary> missing;
  std::vector<UnreadableInput> unreadable;
};

class Loader {
 public:
  Loader(Place& place, SearchSettings settings, ReadRequest request)
      : place_(place), order_(place, std::move(settings)), request_(std::move(request)) {}

  Process load(const std::string& path, const Binary& binary, bool is_program);
  // The symbols that nothing in the process defines, and the copies that hide better ones.
  void add_link_faults(const Process& process, bool is_program, Needs& needs);

 private:
  // Null if nothing is there. The reading has no binary if the file is unreadable.
  const FileReading* read(const LibraryPath& library);
  bool add_library(const std::string& name, const LoadedFile& needer, bool is_program,
                   Process& process);
  MissingLibrary describe_missing(const std::string& name, const LoadedFile& needer,
                                  bool is_program);
  // The other copies of a library, in the loader's order.
  std::vector<LoadedFile> hidden_copies(const LoadedFile& library, bool is_program);

  Place& place_;
  LoadOrder order_;
  ReadRequest request_;
  std::map<std::pair<const Place*, std::string>, const FileReading*> found_;
};

// What one file calls in the driver, the runtime and NVRTC. With no process, nothing is known of
// the libraries that it loads.
void add_calls(const Binary& binary, const Process* process, Needs& needs);

}  // namespace cudacompat
