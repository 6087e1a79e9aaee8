// The fewest cubins, and the fewest toolkits, that run natively on a set of GPUs.
#pragma once

#include <optional>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

struct SuggestedBuild {
  Version toolkit;
  ArchList list;                  // the cubins, and PTX for the newest of them
  std::vector<TargetGpu> gpus;    // that it serves
  std::vector<Version> toolkits;  // all with which this list serves them, oldest first
};

struct Suggestion {
  std::vector<SuggestedBuild> builds;  // several if no one toolkit serves every GPU
  std::vector<TargetGpu> unserved;

  bool one_list_serves_all() const { return builds.size() == 1 && unserved.empty(); }
};

// With no toolkit given, each build takes the newest that will do; with one, there is at most one
// build. The result points into the machines.
Suggestion suggest(const std::vector<Machine>& machines, std::optional<Version> toolkit,
                   Spelling spelling);

}  // namespace cudacompat
