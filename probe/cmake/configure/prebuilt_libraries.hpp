// The libraries that a project links and does not build: imported ones, FindCUDAToolkit's, and
// those that are given by path. They can be judged before the build.
#pragma once

#include <filesystem>
#include <string>

#include "probe/audit/audit.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/cmake/request/request.hpp"

namespace cudacompat {

// Whether a file is a shared or static cudart.
bool is_runtime(const std::string& path);

// The file of a link item that is a path or a name such as CUDA::cublas; else empty.
std::string file_of_link(const Request& request, const std::string& item);

// Whether a file is there now, and is not one that the build makes or replaces.
bool is_prebuilt(const Request& request, const std::string& file);

// Drops the plan's libraries that have nothing of CUDA in them.
void keep_cuda_libraries(Plan& plan, const std::filesystem::path& work);

// The code in the libraries that the check's targets link.
Audit read_libraries(const Plan& plan, const Check& check);

}  // namespace cudacompat
