#include "probe/cmake/tests/machine_tests.hpp"

#include "matrix/findings/machine_findings.hpp"
#include "matrix/model/text.hpp"
#include "matrix/rules/phrases.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/machine/opengl.hpp"
#include "probe/plan/launch_findings.hpp"
#include "probe/launch/launcher.hpp"
#include "probe/plan/probe_findings.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/report/output.hpp"

namespace cudacompat {
namespace {

Report passed(std::string line) {
  Report report{{std::move(line)}};
  report.judged = true;
  return report;
}

// The far side has judged already, so its words are passed on.
Report opengl_through_launcher(const TestContext& context) {
  std::vector<std::string> command{own_executable().u8string(), "doctor", "--opengl"};
  if (any_requires_gpu(context.audiences)) command.emplace_back("--require-gpu");
  const ProcessResult result = run_launched(context.plan.project, command);
  if (!contains(result.output, "verdict: "))
    return {{}, {}, {launcher_fault(context.plan.project, result)}};
  Report report{split(result.output.substr(0, result.output.find("verdict: ")), "\r\n")};
  report.judged =
      result.succeeded() && !contains(result.output, concat('[', FindingCode::gl_interop, ']'));
  if (!result.succeeded() && result.status != exit_skip) {
    report.findings.push_back(
        {FindingCode::gl_interop, Severity::error, "the OpenGL probe failed there; see above"});
  }
  return report;
}

}  // namespace

Report test_driver(const TestContext& context) {
  const auto visited = context.try_visit({});
  if (auto report = context.without_gpu(visited)) return *report;
  Report report = passed("driver " + describe(visited->machine.driver));
  for (const Gpu& gpu : visited->machine.gpus) report.summary.push_back(describe(gpu));
  report.findings = machine_findings(visited->machine, diagnose(visited->machine, true));
  return report;
}

Report test_driver_m32(const TestContext& context) {
  const auto program = probe_program(context.work, driver_probe_name, 32);
  if (const auto complaint = complaint_about(program)) {
    Finding finding = width_does_not_build(context.plan, 32, *complaint);
    finding.headline = "the host compiler cannot build 32-bit programs";
    finding.explanation = "On Debian and Ubuntu for x86-64, the package g++-multilib adds that.";
    return {{}, {}, {finding}};
  }
  const auto visited = context.try_visit({{}, {program}, true});
  if (auto report = context.without_gpu(visited)) return *report;
  const ProbeOutput output = read_probe_output(visited->runs.at(0));
  if (output.start_error != 0 || !output.kernel.failure.empty()) {
    return {{}, {}, {no_driver_for_32_bits(context.plan, visited->machine, output)}};
  }
  return passed("a 32-bit process gets a working driver");
}

Report test_runtime(const TestContext& context) {
  const Plan& plan = context.plan;
  if (const auto complaint = complaint_about(context.main_probe()))
    return {{}, {}, {probe_does_not_build(*complaint)}};
  const auto visited = context.try_visit({{}, {context.main_probe()}, true});
  if (auto report = context.without_gpu(visited)) return *report;
  const ProbeOutput output = read_probe_output(visited->runs.at(0));
  const Code code = plan.code_of(plan.flag_sets[plan.probed.front()], "the runtime");
  if (output.start_error == 0 && output.kernel.failure.empty()) {
    return passed(concat("the runtime of CUDA ", plan.compiler.toolkit, " starts on driver ",
                         describe(visited->machine.driver)));
  }
  Report report = weigh_probe_run(code, visited->machine, output).report;
  return report.findings.empty() ? judge({code}, {visited->machine}) : report;
}

Report test_opengl(const TestContext& context) {
  const Project& project = context.plan.project;
  if (project.is_cross_compiling())
    return {{"skipped: the OpenGL probe cannot run on a cross build's target"}};
  if (any_includes_local(context.audiences) && !launcher_of(project).empty())
    return opengl_through_launcher(context);
  const auto visited = context.try_visit({});
  if (auto report = context.without_gpu(visited)) return *report;
  return check_opengl(visited->machine, any_requires_gpu(context.audiences));
}

}  // namespace cudacompat
