#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "matrix/model/report.hpp"
#include "probe/plan/judge_plan.hpp"
#include "probe/plan/visit.hpp"

namespace cudacompat {

// What every test starts from.
struct TestContext {
  // Throws InputError.
  explicit TestContext(const std::filesystem::path& work);

  // Goes to the GPU, unless this machine is not a place where the code must run.
  std::optional<Visit> try_visit(const Errand& errand) const;
  // What the test ends with if the visit found no usable GPU: a skip with the reason, or a failure.
  std::optional<Report> without_gpu(const std::optional<Visit>& visited) const;
  // The probe for the most used list, in the project's own width.
  std::filesystem::path main_probe() const;

  std::filesystem::path work;
  Plan plan;
  std::vector<Audience> audiences;
};

}  // namespace cudacompat
