#include "probe/preflight/verdict.hpp"

#include <algorithm>

#include "matrix/findings/cause_wording.hpp"
#include "matrix/findings/fix_wording.hpp"
#include "matrix/findings/machine_findings.hpp"
#include "matrix/lists/build_stamp.hpp"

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

cudacompat_result result_of(cudacompat_status status, const Finding& finding,
                            const std::vector<Fix>& fixes) {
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

// What keeps the program off the GPU. To `check`, an old board that drives the display is only a
// warning, but the program must not be sent there.
std::optional<Occurrence> obstacle_on(const GpuAssessment& gpu) {
  for (size_t index = 0; index < gpu.codes.size(); ++index) {
    for (const Problem& problem : gpu.codes[index].problems) {
      if (problem.severity == Severity::error || problem.intent == Intent::display_board) {
        return Occurrence{&gpu, index, &problem};
      }
    }
  }
  return std::nullopt;
}

// The user cannot rebuild, so only changes to the machine are offered.
cudacompat_result refusal(const Occurrence& obstacle, const Assessor& assessor) {
  const RootCause cause{{obstacle}};
  const std::vector<TargetGpu> gpus = cause.gpus();
  std::vector<Solution> solutions;
  for (const Remedy& remedy :
       machine_remedies(assessor, {obstacle.index}, gpus, obstacle.problem->cause)) {
    solutions.push_back({{{remedy}}, gpus});
  }
  Wording wording;
  wording.gpu_numbers = false;
  const Finding finding = finding_for(cause, solutions, wording);
  if (is_about_machine(finding.code))
    return result_of(status_of_machine(finding.code), finding, finding.fixes);

  const std::optional<Driver> update =
      solutions.empty() ? std::nullopt : solutions.front().steps.front().remedy.driver;
  const std::vector<Fix> fixes = fixes_for(solutions, cause);
  if (!solutions.empty() && !update) return result_of(CUDACOMPAT_UNUSABLE, finding, fixes);
  cudacompat_result result =
      result_of(update ? CUDACOMPAT_DRIVER_TOO_OLD : CUDACOMPAT_GPU_UNSUPPORTED, finding, fixes);
  store(result.message, message_for_user(finding, update));
  if (update && update->version) store(result.min_driver, update->version->text);
  return result;
}

// The PCI bus may tell the GPU, and so which driver this build needs for it.
cudacompat_result verdict_without_cuda(const Judgement& judgement) {
  const Machine& machine = judgement.machines.front();
  const Finding cause = machine_findings(machine, judgement.diagnoses.front()).front();
  cudacompat_result result = result_of(status_of_machine(cause.code), cause, cause.fixes);
  if (result.status != CUDACOMPAT_NO_DRIVER && result.status != CUDACOMPAT_DRIVER_TOO_OLD)
    return result;
  for (const Gpu& gpu : machine.gpus) {
    const GpuAssessment any_driver =
        judgement.assessor.assess(target_gpu(machine, gpu).with_driver({}));
    if (obstacle_on(any_driver) || !any_driver.oldest_driver.version) continue;
    store(result.min_driver, any_driver.oldest_driver.version->text);
    break;
  }
  return result;
}

bool is_unseen(const Code& code) {
  return code.units.empty() && !code.expected.requested_is_complete;
}

bool is_prohibited(const Machine& machine, size_t device) {
  return machine.evidence &&
         machine.evidence->answer.gpus.at(device).mode == ComputeMode::prohibited;
}

}  // namespace

// The statuses are declared from the best outcome to the worst.
cudacompat_result preflight_verdict(const std::vector<Code>& build, const Machine& machine) {
  const std::vector<Machine> machines{machine};
  const Judgement judgement(build, machines, {true, {std::string(allowed_in_stamp)}});
  if (judgement.diagnoses.front().state != MachineState::usable)
    return verdict_without_cuda(judgement);
  cudacompat_result best = failed_preflight("no GPU was found to judge");
  for (size_t device = 0; device < machine.gpus.size(); ++device) {
    if (is_prohibited(machine, device)) continue;
    const GpuAssessment& gpu =
        *std::find_if(judgement.gpus.begin(), judgement.gpus.end(), [&](const GpuAssessment& each) {
          return same_model(*each.target.gpu, machine.gpus[device]);
        });
    if (const auto obstacle = obstacle_on(gpu)) {
      const cudacompat_result result = refusal(*obstacle, judgement.assessor);
      if (result.status < best.status) best = result;
    } else if (std::any_of(build.begin(), build.end(), is_unseen)) {
      return failed_preflight(
          "the device code of this program is not among the libraries that it links");
    } else {
      return result_of(CUDACOMPAT_OK, static_cast<int>(device));
    }
  }
  return best;
}

cudacompat_result failed_preflight(const char* reason) noexcept {
  cudacompat_result result = result_of(CUDACOMPAT_UNKNOWN);
  store(result.message, reason);
  return result;
}

}  // namespace cudacompat
