// What every test starts from.
#pragma once

#include <filesystem>
#include <optional>

#include "probe/cmake/check_machines.hpp"
#include "probe/launch/gpu_job.hpp"

namespace cudacompat {

struct TestContext {
  // Throws InputError.
  explicit TestContext(const std::filesystem::path& work);

  // Nothing if no check is about this machine, or a cross build's target cannot be reached.
  std::optional<GpuResults> go_to_gpu(const GpuJob& job) const;
  // What a test that needs a GPU ends with if there is none: a skip with the reason, or a failure.
  std::optional<Report> without_gpu(const std::optional<GpuResults>& results) const;
  // For a test that also has work without one: only why the local machine could not be looked at.
  Report unreached(const std::optional<GpuResults>& results) const;
  // Under STRICT, a report that judged nothing fails.
  Report strictly(Report report) const;
  bool requires_gpu() const;
  // The program for the most used list, in the project's own width.
  std::filesystem::path main_probe() const;

  std::filesystem::path work;
  Plan plan;
  CheckMachines machines;
};

}  // namespace cudacompat
