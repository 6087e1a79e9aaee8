// The tool's half of cudacompat_check(). Each step reads `work`/request and writes answer.cmake.
// All throw InputError.
#pragma once

#include <filesystem>

namespace cudacompat {

// Before CUDA is enabled: only what would make CMake call the compiler broken.
void check_before_cuda(const std::filesystem::path& work);
// For RESULT_VARIABLE: the verdict alone.
void judge_now(const std::filesystem::path& work);
// At the end of the configure: the verdict, the plan and the tests.
void check_project(const std::filesystem::path& work);

}  // namespace cudacompat
