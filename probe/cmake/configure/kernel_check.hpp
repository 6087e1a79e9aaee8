// Compiles the probe kernel for a whole list, and reads back what the compiler made.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/cmake/configure/toolchain.hpp"

namespace cudacompat {

struct CompiledKernel {
  std::filesystem::path fatbin;  // empty if it did not compile
  std::vector<Finding> findings;
};

// What is read back replaces what the tables said of the first probed flag set's images.
CompiledKernel compile_kernel(Plan& plan, const Toolchain& toolchain);
// A no-32bit error if BITS asks for a width that the compiler cannot build.
std::vector<Finding> check_required_widths(const Plan& plan, const Toolchain& toolchain);

}  // namespace cudacompat
