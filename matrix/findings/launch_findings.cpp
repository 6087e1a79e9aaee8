#include "matrix/findings/launch_findings.hpp"

#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

using Kind = LaunchOutcome::Kind;

std::string gpu_of(const LaunchOutcome& outcome, const Machine& machine) {
  if (!outcome.device) return "the GPU";
  return concat("GPU ", *outcome.device, ", ", describe(machine.gpus.at(*outcome.device)));
}

std::optional<Finding> finding_for(const LaunchOutcome& outcome, const Code& code,
                                   const Machine& machine, bool through_runtime) {
  const std::string gpu = gpu_of(outcome, machine);
  const std::vector<Fact> facts{built_for(code, nullptr), {"driver", describe(machine.driver)}};
  const auto mismatch = [&](std::string headline, std::string explanation,
                            std::vector<Fix> fixes = {}) {
    return Finding{FindingCode::prediction_mismatch, outcome.severity, std::move(headline), facts,
                   std::move(explanation),           std::move(fixes)};
  };
  const auto cuda_refused = [&](std::string headline) {
    return mismatch(
        std::move(headline),
        concat("The rules expected it to work, but CUDA gave error ",
               describe_driver_error(outcome.error), '.'),
        {{concat("see the usual causes: cudacompat explain ", outcome.error, " --toolkit ",
                 through_runtime ? *code.toolkit : errors_renumbered_in)}});
  };
  switch (outcome.kind) {
    case Kind::ran_other_image:
      return mismatch(
          "another image than predicted ran on " + gpu,
          concat("The rules pick ", outcome.predicted, ", whose __CUDA_ARCH__ is ",
                 cuda_arch_of(outcome.predicted), ", but the kernel saw ", outcome.cuda_arch, '.'));
    case Kind::busy:
      return Finding{FindingCode::gpu_busy,
                     outcome.severity,
                     concat(gpu, outcome.device ? "," : "", " is busy, so no kernel ran on it"),
                     {{"error", describe_driver_error(outcome.error)}}};
    case Kind::failed:
      return cuda_refused("the probe kernel failed on " + gpu);
    case Kind::runtime_did_not_start:
      return cuda_refused(concat("the runtime of CUDA ", *code.toolkit, " does not start"));
    case Kind::wrong_result:
      return mismatch("the probe kernel gave a wrong result on " + gpu,
                      "The launch reported success, so suspect the GPU or its driver.");
    case Kind::process_ended:
      return Finding{FindingCode::driver_failed,
                     outcome.severity,
                     "the process that launches the probe kernel " + outcome.process_end,
                     facts,
                     outcome.needs_jit
                         ? "The kernel needs JIT, and a driver library that lacks its own "
                           "libnvidia-ptxjitcompiler beside it ends the process like this."
                         : "",
                     {{"look at the driver: cudacompat doctor"}}};
    default:
      return std::nullopt;
  }
}

}  // namespace

Report launch_report(const std::vector<LaunchOutcome>& outcomes, const Code& code,
                     const Machine& machine, bool through_runtime) {
  Report report;
  for (const LaunchOutcome& outcome : outcomes) {
    if (outcome.kernel_ran()) {
      report.judged = true;
      report.summary.push_back(concat("a kernel ran on ", gpu_of(outcome, machine),
                                      ", with __CUDA_ARCH__ ", outcome.cuda_arch));
    }
    if (outcome.kind == Kind::driver_cannot_launch)
      report.summary.emplace_back("no kernel was launched: the driver library cannot");
    if (auto finding = finding_for(outcome, code, machine, through_runtime))
      report.findings.push_back(std::move(*finding));
  }
  return report;
}

}  // namespace cudacompat
