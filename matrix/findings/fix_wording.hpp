// Solutions in the words of whoever can act on them: the project's own option for its developer,
// and a package and its version for someone who installed it.
#pragma once

#include <vector>

#include "matrix/rules/root_causes.hpp"

namespace cudacompat {

std::vector<Fix> fixes_for(const std::vector<Solution>& solutions, const RootCause& cause);

// One line for someone who runs an application that fails so. `update` is the driver that helps.
std::string message_for_user(const Finding& finding, const std::optional<Driver>& update);

}  // namespace cudacompat
