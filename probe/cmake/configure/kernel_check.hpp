// Compiles the probe kernel for a whole list, and reads back what the compiler made.
#pragma once

#include <filesystem>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/cmake/plan.hpp"

namespace cudacompat {

struct CompiledKernel {
  std::filesystem::path fatbin;  // empty if it did not compile
  std::vector<Finding> findings;
};

// For the most used flag set. What is read back replaces what the tables said of its images. Also
// tries 32 bits if BITS asks for them.
CompiledKernel compile_kernel(Plan& plan, const std::filesystem::path& work);

}  // namespace cudacompat
