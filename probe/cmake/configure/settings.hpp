// Reads the user's keywords and cache variables.
#pragma once

#include "probe/cmake/plan.hpp"
#include "probe/cmake/request/request.hpp"

namespace cudacompat {

Os target_os(const Record& project);
int own_bits(const Record& project);

// A plan with the checks and the launcher, and nothing of the project's targets yet. Throws
// InputError.
Plan read_settings(const Request& request);

}  // namespace cudacompat
