// Gathers a judgement's problems by root cause, however many files and GPUs share one, and finds
// what would cure each.
#pragma once

#include <vector>

#include "matrix/rules/judgement.hpp"
#include "matrix/rules/remedies.hpp"

namespace cudacompat {

// One problem of one piece of code on one GPU, or on any.
struct Occurrence {
  const GpuAssessment* gpu;
  size_t index;  // of the code
  const Problem* problem;

  const Assessment& assessment() const { return gpu->codes[index]; }
  const Code& code() const { return *assessment().code; }
  const TargetGpu& target() const { return gpu->target; }
};

struct RootCause {
  std::vector<Occurrence> occurrences;

  const Occurrence& first() const { return occurrences.front(); }
  const Problem& problem() const { return *first().problem; }
  // Each once.
  std::vector<const Code*> codes() const;
  std::vector<TargetGpu> gpus() const;
};

// One change, and the code that it is made to.
struct Step {
  Remedy remedy;
  std::vector<const Code*> codes;
};

// Steps that cure a root cause together.
struct Solution {
  std::vector<Step> steps;
  std::vector<TargetGpu> gpus;  // that it is for
  bool is_for_some_gpus = false;
};

// The worst first.
std::vector<RootCause> root_causes(const Judgement& judgement);
// The cheapest first.
std::vector<Solution> solutions_for(const RootCause& cause, const Judgement& judgement);

}  // namespace cudacompat
