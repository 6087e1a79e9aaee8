// Where one file runs, for every GPU in the tables and any driver that will do.
#pragma once

#include <utility>
#include <vector>

#include "matrix/rules/judgement.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {

struct WhereItRuns {
  std::vector<std::pair<const Architecture*, Assessment>> gpus;  // empty without device code
  Driver oldest_driver;  // on which it runs on any of them; empty if unknown
};

WhereItRuns where_it_runs(const Code& code);

struct DeviceBytes {
  std::uint64_t all = 0;
  std::uint64_t unused = 0;  // in images that no GPU picks from their file
};

// Counts the judgement's first `count` codes.
DeviceBytes device_bytes(const Judgement& judgement, size_t count);

}  // namespace cudacompat
