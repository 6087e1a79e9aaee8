#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/cmake/configure/toolchain.hpp"

namespace cudacompat {

// Lets the toolkit's crt/host_config.h judge the host compiler that nvcc uses with these flags.
// Before CMake has tried the compiler, it also looks for a C library that the toolkit clashes with.
std::optional<Finding> check_host_compiler(const Record& settings, const Toolchain& toolchain,
                                           const std::vector<std::string>& flags);

}  // namespace cudacompat
