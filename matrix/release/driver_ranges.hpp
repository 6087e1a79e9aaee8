// For a GPU whose driver is open: how the code fares under each driver branch.
#pragma once

#include <map>

#include "matrix/rules/assessor.hpp"

namespace cudacompat {

// Each entry holds from its branch up to the next entry's. Before the first, nothing runs.
std::map<int, Support> support_by_branch(const Assessor& assessor, const GpuAssessment& any_driver);

}  // namespace cudacompat
