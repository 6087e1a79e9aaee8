// Solutions in the words of whoever can act on them: the project's own option for its developer,
// and a package and its version for someone who installed it.
#pragma once

#include <vector>

#include "matrix/rules/root_causes.hpp"

namespace cudacompat {

std::vector<Fix> fixes_for(const std::vector<Solution>& solutions, const RootCause& cause);

}  // namespace cudacompat
