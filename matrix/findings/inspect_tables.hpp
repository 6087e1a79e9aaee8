// What `inspect` shows.
#pragma once

#include <vector>

#include "matrix/model/report.hpp"
#include "matrix/release/where_it_runs.hpp"
#include "matrix/rules/judgement.hpp"

namespace cudacompat {

// For each of the first `given_count` codes its images, and where it runs. Each dependency gets one
// row, and so does each of many files unless `verbose`. Several files get totals.
std::vector<Table> inspect_tables(const std::vector<Code>& codes, size_t given_count, bool verbose);

// How much of the device code the judgement's GPUs would never use.
std::string describe_unused(const Judgement& judgement, const DeviceBytes& bytes);

}  // namespace cudacompat
