// CUDA's error numbers and names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/version.hpp"

namespace cudacompat {

// The runtime took over the driver's numbers in this release.
constexpr Version errors_renumbered_in{10, 1};

struct CudaError {
  int number;
  int old_number;                   // the runtime's before the renumbering; -1 if it had none
  std::string_view runtime_suffix;  // after "cudaError"; empty if only the driver has the error
  std::string_view driver_suffix;   // after "CUDA_ERROR_"; empty if only the runtime has it
};

// The errors that this file's callers name.
namespace cuda_error {
constexpr int out_of_memory = 2;
constexpr int stub_library = 34;
constexpr int device_unavailable = 46;
constexpr int no_device = 100;
constexpr int invalid_device = 101;
constexpr int not_licensed = 102;
constexpr int operating_system = 304;
constexpr int not_found = 500;
constexpr int system_not_ready = 802;
constexpr int driver_mismatch = 803;
constexpr int compat_not_supported = 804;
constexpr int first_of_mps = 805;
constexpr int last_of_mps = 810;
constexpr int unknown = 999;
}  // namespace cuda_error

// Each gives null for an error that the table lacks.
const CudaError* find_error(int number);
const CudaError* find_error_by_old_number(int old_number);
// In any case, and with or without its prefix.
const CudaError* find_error_by_name(std::string_view name);

// For the error from making a context on a GPU in exclusive mode: 46, or 101 before CUDA 11.7.
bool means_gpu_is_taken(int context_error);

// The runtime's name, then the driver's, of those that it has.
std::vector<std::string> names_of(const CudaError& error);
std::vector<std::string> all_error_names();
// "999 (CUDA_ERROR_UNKNOWN)", for a number that the driver API returned.
std::string describe_driver_error(int number);

}  // namespace cudacompat
