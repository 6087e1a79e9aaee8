// CUDA releases, with the PTX version and the drivers that belong to each.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "matrix/model/machine.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

constexpr Version first_without_32_bits{12, 0};

struct CudaRelease {
  Version cuda;
  Version ptx_isa;
  int first_branch;  // the lowest driver number that reports this CUDA version
  DriverVersion linux_driver;
  DriverVersion windows_driver;
  bool has_toolkit = true;
};

// Oldest first.
const std::vector<CudaRelease>& cuda_releases();
// The releases that came with a toolkit, oldest first.
std::vector<Version> released_toolkits();

// The PTX version that a toolkit writes, which is also the newest that its driver reads.
Version ptx_isa_of(Version cuda);
// The oldest CUDA version that reads this PTX.
Version cuda_reading(Version ptx_isa);

// The first driver that supports all of a CUDA version; nothing if that is newer than the table.
std::optional<DriverVersion> first_driver_for(Version cuda, Os os);
// The oldest driver on which a toolkit's runtime starts, by minor-version compatibility.
Driver oldest_driver_for_runtime(Version toolkit, Os os);
// The CUDA version of a driver number; nothing if it is newer than the table.
std::optional<Version> cuda_of_branch(int branch);
// Fills in the CUDA version from the driver's number where only that is known.
Driver with_cuda_version(Driver driver);

// A driver's number or a Windows file version, as a person gave it. Nothing for a slip such as 5350
// or 124, which would else read as a very new or very old driver.
std::optional<DriverVersion> parse_driver_number(std::string_view text);
// "12.4" or "12.4.1". Throws InputError.
Version read_toolkit_version(std::string_view text);
// 550.54.14, 550, R550, a Windows file version or a CUDA version. Throws InputError.
Driver read_driver(std::string_view text);

}  // namespace cudacompat
