// Warnings about a list that works, but wastes space or will age badly.
#pragma once

#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// The code is a list, as code_of() makes it. Duplicates are always reported. The rest concerns a
// release, so it is said only when a machine other than this one is among the targets.
std::vector<Finding> advise_on_list(const Code& code, const std::vector<Machine>& machines);

}  // namespace cudacompat
