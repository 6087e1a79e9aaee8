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

// The bytes of the images that no GPU of the judgement picks from their file.
std::uint64_t unused_bytes(const Judgement& judgement);

}  // namespace cudacompat
