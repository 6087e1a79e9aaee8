// Whether a driver serves a GPU and starts a toolkit's runtime.
#pragma once

#include "matrix/rules/assessment.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

// The system whose driver numbers apply. A GPU that is only named runs the code's own.
Os system_for(const Code& code, const Machine& machine);

// The oldest driver that knows the GPU, starts the code's runtime and supports `cuda_needed`.
Driver oldest_driver(const Code& code, const TargetGpu& target, Version cuda_needed);

// What keeps the code from starting at all under the target's driver, or Cause::none.
Cause driver_fault(const Code& code, const TargetGpu& target, const Driver& oldest);
// What casts doubt on a driver that has no fault, or Cause::none.
Cause driver_doubt(const Code& code, const TargetGpu& target, const Driver& oldest);

}  // namespace cudacompat
