// Asks this machine's driver about built code. Its answers outrank the rules and the tables.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/machine.hpp"

namespace cudacompat {

// Notes which of these calls are in the driver's library.
void read_driver_exports(const std::vector<std::string>& calls, Machine& local);

// Hands each container of the files on disk to the driver, and keeps the replies in the units. No
// kernel runs. Does nothing where CUDA does not start.
void try_on_driver(std::vector<Code>& codes, const Machine& local, std::chrono::seconds time_limit);

// 60 seconds, or CUDACOMPAT_LOAD_TIMEOUT. Throws InputError.
std::chrono::seconds load_time_limit();

}  // namespace cudacompat
