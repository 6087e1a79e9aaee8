// The whole answer to "will this code run on these machines?", as data. matrix/findings words it.
#pragma once

#include <vector>

#include "matrix/rules/assessor.hpp"

namespace cudacompat {

// It points into the codes and machines that it was made from.
struct Judgement {
  Judgement(const std::vector<Code>& codes, const std::vector<Machine>& machines,
            Policy policy = {});
  Judgement(std::vector<Code>&&, const std::vector<Machine>&, Policy = {}) = delete;
  Judgement(const std::vector<Code>&, std::vector<Machine>&&, Policy = {}) = delete;

  // If not, and nothing failed, the verdict is a skip.
  bool judged() const;
  // Whether the build would run on a machine whose CUDA does not start, once that is mended.
  bool would_run_on(const Machine& broken) const;

  Assessor assessor;
  const std::vector<Machine>& machines;
  std::vector<Diagnosis> diagnoses;  // one for each machine
  std::vector<GpuAssessment> gpus;   // machine by machine
  // The problems that need no GPU to be seen. Its target has none.
  GpuAssessment anywhere;
  bool lacks_device_code = false;  // against the policy
  bool code_is_unseen = false;
};

}  // namespace cudacompat
