#include "matrix/findings/checkup.hpp"

#include <algorithm>

#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/machine_facts.hpp"
#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

using Lines = std::vector<std::string>;

void add_row(Lines& lines, std::string label, const std::string& value) {
  constexpr size_t label_width = 11;
  label.resize(std::max(label.size() + 1, label_width), ' ');
  if (!value.empty()) lines.push_back(concat("  ", label, value));
}

std::string describe_gpu(const SeenGpu& gpu) {
  const bool is_exclusive = gpu.mode == ComputeMode::exclusive;
  return describe(Gpu{gpu.name, gpu.capability}) + (is_exclusive ? ", one process at a time" : "");
}

// A run of equal GPUs takes one line.
void add_gpus(Lines& lines, const std::vector<SeenGpu>& gpus) {
  for (size_t first = 0, end = 0; first < gpus.size(); first = end) {
    const std::string text = describe_gpu(gpus[first]);
    while (end < gpus.size() && describe_gpu(gpus[end]) == text) ++end;
    add_row(lines, end - first == 1 ? concat("GPU ", first) : concat("GPUs ", first, '-', end - 1),
            text);
  }
}

void add_machine(Lines& lines, const Machine& machine) {
  const Evidence& evidence = *machine.evidence;
  add_gpus(lines, evidence.answer.gpus);
  for (const Board& board : evidence.boards) {
    if (!is_driven_by_nvidia(board)) add_row(lines, "not in use", describe_board(board));
  }
  if (const auto& visible = evidence.visible_devices) {
    add_row(lines, "chosen by", "CUDA_VISIBLE_DEVICES=" + *visible);
  }
  add_row(lines, "driver", describe(machine.driver));
  if (evidence.library) add_row(lines, "library", describe_library(*evidence.library));
  add_row(lines, "running in", describe_surroundings(evidence));
}

std::string describe_toolkit(const InstalledToolkit& toolkit) {
  return concat("CUDA ", toolkit.version, toolkit.compiler.empty() ? "" : ", ", toolkit.compiler);
}

void add_compat_remark(Lines& lines, const Evidence& evidence) {
  const auto& library = evidence.library;
  if (!library || !library->forward_compatibility || !library->version) return;
  if (!evidence.kernel_module || same_version(library->version, evidence.kernel_module)) return;
  lines.push_back(concat("A forward-compatibility library, ", *library->version,
                         ", runs on kernel module ", *evidence.kernel_module, ". That is fine."));
}

void add_version_remark(Lines& lines, std::optional<Version> driver, Version toolkit) {
  if (!driver || *driver == toolkit) return;
  lines.push_back(concat("nvidia-smi shows CUDA ", *driver, ", the newest that the driver fully ",
                         "supports, and nvcc shows ", toolkit, '.'));
  lines.emplace_back(toolkit < *driver
                         ? "That is fine: a driver runs what older toolkits build."
                         : "That is fine if the build has machine code for each GPU; only its PTX "
                           "needs a newer driver.");
}

void add_target_remarks(Lines& lines, const Machine& machine, Version toolkit) {
  for (const Gpu& gpu : machine.gpus) {
    const Arch own{gpu.capability.number};
    const auto toolkits = toolkits_supporting(own);
    if (toolkits.empty() || toolkit_supports(toolkit, own).value_or(true)) continue;
    std::string remark = concat("CUDA ", toolkit, " has no target for ", describe(gpu), "; sm_",
                                own, " is in ", describe_toolkits(toolkits), '.');
    if (remark != lines.back()) lines.push_back(std::move(remark));
  }
}

std::vector<Code> programs_built_by(const std::vector<InstalledToolkit>& toolkits) {
  if (toolkits.empty()) return {};
  Code code;
  code.subject = concat("a CUDA ", toolkits.front().version, " program");
  code.toolkit = toolkits.front().version;
  // A toolkit that merely lies on the machine does not make the machine unusable.
  code.is_hypothetical = !toolkits.front().named;
  return {code};
}

Lines summary_of_usable(const Machine& machine, const std::vector<InstalledToolkit>& toolkits,
                        bool toolkit_fits) {
  Lines lines{toolkit_fits ? "CUDA works on this machine." : "The CUDA driver starts."};
  add_machine(lines, machine);
  for (const auto& toolkit : toolkits) add_row(lines, "toolkit", describe_toolkit(toolkit));
  add_compat_remark(lines, *machine.evidence);
  if (toolkits.empty() || !toolkit_fits) return lines;
  add_version_remark(lines, machine.driver.cuda, toolkits.front().version);
  add_target_remarks(lines, machine, toolkits.front().version);
  return lines;
}

}  // namespace

Report check_up(const Machine& machine, const std::vector<InstalledToolkit>& toolkits,
                bool require_gpu) {
  const Diagnosis diagnosis = diagnose(machine, require_gpu);
  const bool is_usable = diagnosis.state == MachineState::usable;
  // Where the cause is unknown, it helps to hear that the toolkit is not it.
  const bool toolkit_matters =
      is_usable || diagnosis.problems.front().code == FindingCode::driver_failed;
  const std::vector<Code> programs =
      toolkit_matters ? programs_built_by(toolkits) : std::vector<Code>{};
  const std::vector<Machine> machines{machine};
  const Judgement judgement(programs, machines, {require_gpu});
  Report report = report_of(judgement);
  report.judged = is_usable;
  if (is_usable) {
    const bool toolkit_fits =
        std::none_of(judgement.gpus.begin(), judgement.gpus.end(), [](const GpuAssessment& gpu) {
          return !gpu.codes.empty() && gpu.codes.front().support == Support::none &&
                 !is_display_board(gpu.target, gpu.codes.front().code->toolkit);
        });
    report.summary = summary_of_usable(machine, toolkits, toolkit_fits);
  } else if (!toolkits.empty()) {
    report.findings.front().facts.push_back({"toolkit", describe_toolkit(toolkits.front())});
  }
  return report;
}

}  // namespace cudacompat
