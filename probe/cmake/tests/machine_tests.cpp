#include "probe/cmake/tests/machine_tests.hpp"

#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/opengl_findings.hpp"
#include "matrix/findings/probe_findings.hpp"
#include "matrix/findings/project_summary.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/launch/weigh_launches.hpp"

namespace cudacompat {
namespace {

Report passed(std::vector<std::string> lines) { return {std::move(lines), {}, {}, {}, true}; }

}  // namespace

Report test_driver(const TestContext& context) {
  const auto gpu = context.go_to_gpu({});
  if (auto report = context.without_gpu(gpu)) return *report;
  Report report = passed(describe_working_driver(gpu->machine));
  report.findings = machine_findings(gpu->machine, diagnose(gpu->machine, true));
  return report;
}

Report test_driver_m32(const TestContext& context) {
  const auto program = probe_program(context.work, driver_probe_name, 32);
  const bool is_required = context.plan.requires_bits(32);
  if (const auto complaint = complaint_about(program))
    return {{}, {}, {host_compiler_lacks_32_bits(*complaint, is_required)}};
  const auto gpu = context.go_to_gpu({{{program}}, true});
  if (auto report = context.without_gpu(gpu)) return *report;
  const ProbeOutput& output = gpu->probes.at(0);
  if (output.start_error == 0 && output.kernel.failure.empty())
    return passed({describe_working_32_bits()});
  return {{},
          {},
          {no_driver_for_32_bits(gpu->machine, output.kernel.failure, output.driver_error(),
                                 is_required)}};
}

Report test_runtime(const TestContext& context) {
  const Plan& plan = context.plan;
  if (const auto complaint = complaint_about(context.main_probe()))
    return {{}, {}, {probe_does_not_build(*complaint, Severity::error)}};
  const auto gpu = context.go_to_gpu({{{context.main_probe()}}, true});
  if (auto report = context.without_gpu(gpu)) return *report;
  const ProbeOutput& output = gpu->probes.at(0);
  const Code code = plan.code_of(plan.flag_sets[plan.probed.front()], "the runtime");
  if (output.start_error == 0 && output.kernel.failure.empty())
    return passed({describe_working_runtime(code.toolkit.value(), gpu->machine)});
  const Report report =
      launch_report(weigh_launches(code, gpu->machine, output, {true}), code, gpu->machine, true);
  return report.findings.empty() ? judge({code}, {gpu->machine}) : report;
}

Report test_opengl(const TestContext& context) {
  if (context.plan.is_cross_build) return {{describe_skip(SkipReason::opengl_in_cross_build)}};
  const auto gpu = context.go_to_gpu({{}, false, true});
  if (auto report = context.without_gpu(gpu)) return *report;
  return opengl_report(gpu->opengl, gpu->machine, context.requires_gpu());
}

}  // namespace cudacompat
