#include "probe/plan/probe_findings.hpp"

#include <algorithm>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/model/text.hpp"
#include "matrix/rules/phrases.hpp"
#include "matrix/tables/errors.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr Capability first_gpu_without_32_bits{90};

Finding for_width(const Plan& plan, int bits, Finding finding) {
  if (plan.requires_bits(bits)) {
    finding.fixes.push_back(
        {concat("if nothing needs ", bits, " bits, -DCUDACOMPAT_BITS=", bits == 32 ? 64 : 32)});
  } else {
    finding.severity = Severity::note;
    finding.fixes.clear();
  }
  return finding;
}

}  // namespace

Finding probe_does_not_build(const std::string& complaint) {
  return {FindingCode::probe_build_failed,
          Severity::error,
          "the probe does not compile with the project's settings",
          {{"compiler", complaint}}};
}

Finding width_does_not_build(const Plan& plan, int bits, const std::string& complaint) {
  Finding finding{bits == 32 ? FindingCode::no_32bit : FindingCode::probe_build_failed,
                  Severity::error,
                  concat("the compiler cannot build ", bits, "-bit programs"),
                  {{"compiler", complaint}}};
  if (bits == 32 && plan.compiler.toolkit >= first_without_32_bits) {
    finding.explanation =
        concat("CUDA ", plan.compiler.toolkit,
               " has no 32-bit support; it ended with 11.8 on "
               "Windows and earlier on Linux. A 32-bit program can still use the driver API.");
  }
  return for_width(plan, bits, finding);
}

Finding no_driver_for_32_bits(const Plan& plan, const Machine& machine, const ProbeOutput& output) {
  Finding finding = no_32bit_driver(machine.os, Severity::error);
  finding.facts = {{"64-bit driver", describe(machine.driver)}};
  finding.facts.push_back(
      {"32-bit probe", !output.kernel.failure.empty() ? output.kernel.failure
                       : output.driver_cuda ? "error " + describe_driver_error(output.start_error)
                                            : "sees driver version 0.0"});
  const bool gpus_allow = std::any_of(machine.gpus.begin(), machine.gpus.end(), [](const Gpu& gpu) {
    return gpu.capability < first_gpu_without_32_bits;
  });
  if (!gpus_allow) {
    finding.explanation += " NVIDIA supports 32-bit programs only on GPUs up to Ada.";
    finding.fixes.pop_back();
  }
  return for_width(plan, 32, finding);
}

std::optional<Finding> compare_images(const std::vector<Image>& asked,
                                      const std::vector<Image>& made) {
  if (lacking_from(made, asked).empty() && lacking_from(asked, made).empty()) return std::nullopt;
  return Finding{FindingCode::prediction_mismatch,
                 Severity::error,
                 "the compiler made other images than its flags ask for",
                 {{"asked for", describe(asked)}, {"made", made.empty() ? "none" : describe(made)}},
                 "Something changes the compiler's command line.",
                 {{"check any wrapper script that stands in for the compiler"}}};
}

}  // namespace cudacompat
