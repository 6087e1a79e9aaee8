// What a new release changes for each GPU, as data. Both releases are assessed as `check` would.
#pragma once

#include <string>
#include <vector>

#include "matrix/rules/judgement.hpp"

namespace cudacompat {

// From best to worst.
enum class Change { unchanged, now_native, gained, unknown, falls_to_jit, may_be_lost, lost };

// "lost", "falls-to-jit".
std::string to_string(Change change);

struct GpuChange {
  const GpuAssessment* before;
  const GpuAssessment* after;
  Change change = Change::unchanged;
  std::optional<size_t> file;  // of the new release, that shows the change
  std::vector<const Unit*> lost_units;
  std::vector<std::string> lost_kernels;  // that had a body, and have none now

  // A driver that is known either still works or shows as a loss.
  bool floor_raised() const;
};

struct ReleaseDiff {
  std::vector<GpuChange> changes;  // by rising capability
  bool loses_future_gpus = false;
};

// The two were judged on the same machines. Code that ran and no longer does is a loss, whatever
// the intent.
ReleaseDiff diff_releases(const Judgement& old_release, const Judgement& new_release);

// The oldest driver in the terms of that GPU; empty where nothing runs.
Driver floor_of(const GpuAssessment& gpu);
// How a release fares as a whole: `partial` where some of it runs.
Support overall_support(const GpuAssessment& gpu);

// A capability that is newer than every GPU in the tables.
Gpu future_gpu();

}  // namespace cudacompat
