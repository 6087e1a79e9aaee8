// Tells the files that hold or need CUDA code from the many that do not.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace cudacompat {

// Whether a file is a shared or static cudart, by its name.
bool is_runtime(const std::string& path);

// Counts what a file loads, and counts a binary that cannot be read, so that its test says so. A
// file is read only once for as long as it stays the same; the answers are kept in `work`.
std::set<std::string> files_with_cuda(const std::vector<std::string>& files,
                                      const std::filesystem::path& work);

// The programs and libraries below a build folder, without what CMake built to try the compilers.
std::vector<std::string> outputs_in(const std::string& folder);

}  // namespace cudacompat
