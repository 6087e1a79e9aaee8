// A machine's evidence in words.
#pragma once

#include <string>
#include <vector>

#include "matrix/diagnosis/observed_machine.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// What a reader needs to check any diagnosis: what failed, the GPUs, the driver's two halves.
std::vector<Fact> facts_of(const ObservedMachine& seen);

// "cuInit returned 999 (CUDA_ERROR_UNKNOWN)"; empty if no call failed.
std::string describe_failed_call(const DriverAnswer& answer);
// The path, and why the loader took this copy.
std::string describe_library(const DriverLibrary& library);
std::string describe_board(const Board& board);
std::string describe_node(const DeviceNode& node);
// "a container on WSL"; empty for an ordinary machine.
std::string describe_surroundings(const Evidence& evidence);

}  // namespace cudacompat
