// Asks the driver API for its version and its GPUs, in this process.
#pragma once

#include "matrix/model/evidence.hpp"
#include "probe/machine/driver_library.hpp"
#include "probe/machine/transcript.hpp"

namespace cudacompat {

// Only making a context shows whether a GPU in exclusive mode is free, and that takes it briefly.
enum class Contexts { never, where_exclusive };

void interview_driver(const Recorder& recorder, Contexts contexts);
DriverAnswer answer_in(const Transcript& transcript);

// Throws CallFailed.
Capability capability_of(const CudaDriver& driver, int device);

void record_gpu(const Recorder& recorder, const SeenGpu& gpu);
std::vector<SeenGpu> gpus_in(const Transcript& transcript);

}  // namespace cudacompat
