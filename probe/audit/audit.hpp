// Reads files, folders, packages, environments and images into the code that is judged. `check`,
// `inspect`, `diff` and the CMake package all start here.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"
#include "probe/binary/device_code.hpp"

namespace cudacompat {

struct ScanOptions {
  std::vector<std::string> library_paths;
  bool deep = false;
  bool no_dependencies = false;
  std::string root;  // a folder that stands for /
  // An environment may use this machine's libraries only if it is to run here.
  bool judges_this_machine = false;
  std::vector<std::string> exclude;  // globs for files to leave out
  ReadOptions read;
};

// Holds only the files that have device code, need something of CUDA, or load one that does.
struct Audit {
  std::vector<Code> codes;  // those that were given, then their dependencies
  size_t given_count = 0;
  std::vector<UnreadableInput> unreadable;
  std::vector<UnreadableInput> passed_over;  // what might be code, and was not read
};

// A path may also be saved inspect output, or - for standard input. Throws InputError for bad
// options.
Audit read_audit(const std::vector<std::string>& paths, const ScanOptions& scan);

// Adds the codes of another audit, keeping those that were given in front.
void append(Audit& audit, Audit more);

// The loose cubins and PTX files of each package become one piece of code.
std::vector<Code> codes_to_judge(Audit& audit);

// What could not be read.
Report reading_report(const Audit& audit);

}  // namespace cudacompat
