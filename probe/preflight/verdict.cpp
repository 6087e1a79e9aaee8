#include "probe/preflight/verdict.hpp"

#include <algorithm>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/judge.hpp"

namespace cudacompat {
namespace {

template <size_t size>
void store(char (&field)[size], std::string_view text) noexcept {
  const size_t length = std::min(text.size(), size - 1);
  std::copy_n(text.begin(), length, field);
  field[length] = '\0';
}

cudacompat_result result_of(cudacompat_status status, int device = -1) noexcept {
  cudacompat_result result{};
  result.status = status;
  result.device = device;
  return result;
}

bool needs_rebuild(const Fix& fix) {
  return fix.remedy && (fix.remedy->list || fix.remedy->toolkit);
}

cudacompat_result result_of(cudacompat_status status, Finding finding) {
  auto& fixes = finding.fixes;
  remove_where(fixes, needs_rebuild);
  cudacompat_result result = result_of(status);
  std::string details = message_of(finding);
  for (const Fix& fix : fixes) details += "\nfix: " + fix.text;
  store(result.code, to_string(finding.code));
  store(result.message, finding.headline);
  store(result.fix, fixes.empty() ? "" : fixes.front().text);
  store(result.details, details);
  return result;
}

cudacompat_status status_of_machine(FindingCode code) {
  if (code == FindingCode::no_gpu || code == FindingCode::gpu_hidden) return CUDACOMPAT_NO_GPU;
  if (code == FindingCode::driver_too_old) return CUDACOMPAT_DRIVER_TOO_OLD;
  const bool lacks_driver = code == FindingCode::no_driver || code == FindingCode::no_32bit ||
                            code == FindingCode::other_kernel_driver;
  return lacks_driver ? CUDACOMPAT_NO_DRIVER : CUDACOMPAT_UNUSABLE;
}

Machine with_only(Machine machine, const Gpu& gpu) {
  machine.gpus = {gpu};
  machine.evidence.reset();
  return machine;
}

const Fix* driver_update_in(const Finding& finding) {
  for (const Fix& fix : finding.fixes) {
    if (fix.remedy && fix.remedy->driver && !needs_rebuild(fix)) return &fix;
  }
  return nullptr;
}

cudacompat_result driver_too_old(const Finding& finding, const Driver& needed) {
  cudacompat_result result = result_of(CUDACOMPAT_DRIVER_TOO_OLD, finding);
  const std::string oldest =
      needed.version ? needed.version->text : concat("one for CUDA ", needed.cuda.value());
  store(result.message, concat(finding.headline, ": update the driver to ", oldest, " or newer"));
  if (needed.version) store(result.min_driver, oldest);
  return result;
}

cudacompat_result refusal(const Finding& finding) {
  const bool is_setting =
      std::any_of(finding.fixes.begin(), finding.fixes.end(), [](const Fix& fix) {
        return fix.remedy && fix.remedy->clear_jit_settings && !needs_rebuild(fix);
      });
  if (is_setting) return result_of(CUDACOMPAT_UNUSABLE, finding);
  if (const Fix* update = driver_update_in(finding)) {
    return driver_too_old(finding, *update->remedy->driver);
  }
  cudacompat_result result = result_of(CUDACOMPAT_GPU_UNSUPPORTED, finding);
  store(result.message, finding.headline + ": this GPU is not supported by this build");
  return result;
}

cudacompat_result verdict_on(const std::vector<Code>& build, const Machine& machine,
                             size_t device) {
  Report report = judge(build, {with_only(machine, machine.gpus[device])});
  const bool needs_jit = !report.coverage.empty() && report.coverage.front().result == Support::jit;
  if (lacks_ptx_compiler(machine) && needs_jit) {
    return result_of(CUDACOMPAT_UNUSABLE, ptx_compiler_finding(machine));
  }
  for (Finding& finding : report.findings) {
    if (finding.severity != Severity::error) continue;
    // Judged alone, every GPU is number 0.
    finding.headline = replace_all(finding.headline, "GPU 0, ", "");
    return refusal(finding);
  }
  return result_of(CUDACOMPAT_OK, static_cast<int>(device));
}

// The PCI bus may tell the GPU, and so which driver this build needs for it.
cudacompat_result verdict_without_cuda(const std::vector<Code>& build, Machine machine,
                                       const Finding& cause) {
  cudacompat_result result = result_of(status_of_machine(cause.code), cause);
  if (result.status != CUDACOMPAT_NO_DRIVER && result.status != CUDACOMPAT_DRIVER_TOO_OLD)
    return result;
  machine.driver = {};
  machine.described = true;
  machine.evidence.reset();
  for (const Coverage& row : judge(build, {machine}).coverage) {
    if (row.min_driver) store(result.min_driver, row.min_driver->text);
  }
  return result;
}

bool is_prohibited(const Machine& machine, size_t device) {
  return machine.evidence &&
         machine.evidence->answer.gpus.at(device).mode == ComputeMode::prohibited;
}

}  // namespace

// The statuses are declared from the best outcome to the worst.
cudacompat_result preflight_verdict(const std::vector<Code>& build, const Machine& machine) {
  const Diagnosis diagnosis = diagnose(machine, true);
  if (diagnosis.state != MachineState::usable) {
    return verdict_without_cuda(build, machine, machine_findings(machine, diagnosis).front());
  }
  cudacompat_result best = failed_preflight("no GPU was found to judge");
  for (size_t device = 0; device < machine.gpus.size() && best.status != CUDACOMPAT_OK; ++device) {
    if (is_prohibited(machine, device)) continue;
    const cudacompat_result result = verdict_on(build, machine, device);
    if (result.status < best.status) best = result;
  }
  return best;
}

cudacompat_result failed_preflight(const char* reason) noexcept {
  cudacompat_result result = result_of(CUDACOMPAT_UNKNOWN);
  store(result.message, reason);
  return result;
}

}  // namespace cudacompat
