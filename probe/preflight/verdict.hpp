#pragma once

#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/machine.hpp"
#include "probe/preflight/include/cudacompat/preflight.h"

namespace cudacompat {

// The judgement, for someone who runs the application and cannot rebuild it. One GPU that works
// is enough. `build` holds one piece of code, or none.
cudacompat_result preflight_verdict(const std::vector<Code>& build, const Machine& machine);
// Does not allocate.
cudacompat_result failed_preflight(const char* reason) noexcept;

}  // namespace cudacompat
