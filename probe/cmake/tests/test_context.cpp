#include "probe/cmake/tests/test_context.hpp"

#include <algorithm>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/probe_findings.hpp"
#include "matrix/findings/project_summary.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/cmake/request/record.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

// A GPU runner turns these on for a build folder that was configured elsewhere.
Plan with_environment(Plan plan) {
  const auto is_on = [](const char* name) {
    return is_cmake_true(environment_variable(name).value_or(""));
  };
  for (Check& check : plan.checks) {
    check.requires_gpu = check.requires_gpu || is_on("CUDACOMPAT_REQUIRE_GPU");
    check.is_strict = check.is_strict || is_on("CUDACOMPAT_STRICT");
  }
  return plan;
}

}  // namespace

TestContext::TestContext(const std::filesystem::path& work)
    : work(work), plan(with_environment(read_plan(work))), machines(plan) {}

std::optional<GpuResults> TestContext::go_to_gpu(const GpuJob& job) const {
  if (!machines.includes_local()) return std::nullopt;
  if (!plan.is_cross_build) return run_gpu_job(job, plan.launcher);
  if (plan.launcher.prefix.empty() || plan.probed.empty() || !std::filesystem::exists(main_probe()))
    return std::nullopt;
  return run_on_cross_target(job, plan.launcher, main_probe(), plan.compiler.value().os);
}

std::optional<Report> TestContext::without_gpu(const std::optional<GpuResults>& results) const {
  if (!machines.includes_local()) return Report{{describe_skip(SkipReason::machines_are_named)}};
  if (reached_machine(results) == nullptr) return unreached(results);
  if (results->usable) return std::nullopt;
  return Report{
      {}, {}, machine_findings(results->machine, diagnose(results->machine, requires_gpu()))};
}

Report TestContext::unreached(const std::optional<GpuResults>& results) const {
  if (!machines.includes_local() || reached_machine(results) != nullptr) return {};
  return {{},
          {},
          {results ? results->launcher_failure.value() : cross_target_unreachable(requires_gpu())}};
}

Report TestContext::strictly(Report report) const {
  if (plan.is_strict() && verdict_of(report) == Verdict::skip)
    report.findings.push_back(nothing_was_judged());
  return report;
}

bool TestContext::requires_gpu() const {
  return std::any_of(plan.checks.begin(), plan.checks.end(),
                     [](const Check& check) { return check.requires_gpu; });
}

std::filesystem::path TestContext::main_probe() const {
  return file_of(list_probes(plan).at(0), plan, work, plan.compiler.value().own_bits).path;
}

}  // namespace cudacompat
