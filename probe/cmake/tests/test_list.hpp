// Which tests there are. That is settled when ctest starts, since only the build shows which
// targets hold CUDA code and which widths the compiler can make.
#pragma once

#include <filesystem>
#include <string>

#include "probe/cmake/plan.hpp"

namespace cudacompat {

bool may_have_tests(const Plan& plan);

// Writes `work`/tests.cmake, which ctest includes, and which asks the tool for the tests.
void write_test_script(const std::filesystem::path& work, bool configure_saw_no_gpu);

// The tool's answer, as CMake code. `configuration` is ctest's -C, and may be empty. Starting the
// driver takes time, so it looks for a GPU only where one is likely to be missing. Throws
// InputError.
std::string list_tests(const std::filesystem::path& work, const std::string& configuration,
                       bool configure_saw_no_gpu);

}  // namespace cudacompat
