// The CUDA release that brought each call of the driver and runtime APIs.
#pragma once

#include <string_view>

#include "matrix/model/version.hpp"

namespace cudacompat {

// By the symbol's name, such as cuCtxCreate_v4. It is 0.0 for a driver call from before CUDA 10.0,
// a runtime call from before 11.1, and a name that the table lacks.
Version first_cuda_with(std::string_view symbol);

// By the form of the name alone: cuInit, and cudaMalloc.
bool is_driver_call(std::string_view symbol);
bool is_runtime_call(std::string_view symbol);

}  // namespace cudacompat
