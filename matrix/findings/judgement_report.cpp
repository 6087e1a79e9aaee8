#include "matrix/findings/judgement_report.hpp"

#include <algorithm>
#include <map>

#include "matrix/findings/input_findings.hpp"
#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

// Code that fails for lack of the PTX compiler says so itself.
bool is_told_by_code(const MachineProblem& problem, const Machine& machine,
                     const Judgement& judgement) {
  if (problem.fault != MachineFault::no_ptx_compiler) return false;
  return std::any_of(judgement.gpus.begin(), judgement.gpus.end(), [&](const GpuAssessment& gpu) {
    return gpu.target.machine == &machine &&
           std::any_of(gpu.codes.begin(), gpu.codes.end(), [](const Assessment& code) {
             return code.counts && code.fails() && code.find(Cause::jit_broken) != nullptr;
           });
  });
}

}  // namespace

std::vector<Finding> machine_findings(const Judgement& judgement) {
  std::vector<std::pair<Finding, std::vector<const Machine*>>> shared;
  std::map<std::pair<MachineFault, std::string>, size_t> places;
  for (size_t index = 0; index < judgement.machines.size(); ++index) {
    const Machine& machine = judgement.machines[index];
    const Diagnosis& diagnosis = judgement.diagnoses[index];
    std::vector<Finding> findings = machine_findings(machine, diagnosis);
    if (diagnosis.state == MachineState::broken && judgement.would_run_on(machine)) {
      findings.front().explanation +=
          " The build is not the cause: its toolkit and architectures are fine for this GPU and "
          "driver version.";
    }
    for (size_t each = 0; each < findings.size(); ++each) {
      const MachineProblem& problem = diagnosis.problems[each];
      if (is_told_by_code(problem, machine, judgement)) continue;
      // Machines that need different repairs are told apart.
      const std::string repair =
          findings[each].fixes.empty() ? "" : findings[each].fixes.front().text;
      const auto [place, is_new] =
          places.try_emplace({problem.fault, concat(problem.severity, repair)}, shared.size());
      if (is_new) shared.emplace_back().first = std::move(findings[each]);
      shared[place->second].second.push_back(&machine);
    }
  }
  std::vector<Finding> findings;
  for (auto& [finding, machines] : shared) {
    if (auto hosts = hosts_fact(machines)) finding.facts.push_back(std::move(*hosts));
    findings.push_back(std::move(finding));
  }
  return findings;
}

Finding no_device_code(const std::string& input, DeviceCodeKind kind) {
  if (kind == DeviceCodeKind::unseen) {
    return {FindingCode::not_judged,
            Severity::warning,
            concat("the kernels of ", input, " cannot be seen"),
            {},
            "It has no device code of its own, so it makes or finds its kernels at run time.",
            {{"name the files or the folder that hold the kernels as well"}}};
  }
  return {FindingCode::no_device_code,
          Severity::error,
          concat("there is no device code in ", input),
          {},
          "No fatbin, cubin or PTX with a kernel or a device variable is there, or in the "
          "dependencies that were read. "
          "Libraries that are loaded with dlopen cannot be seen.",
          {{"check that the build enabled CUDA, and that its .cu files were linked in"},
           {"name the library or folder that holds the kernels as well"}}};
}

Report report_of(const Judgement& judgement, const Wording& wording, const std::string& input) {
  Report report;
  report.findings = machine_findings(judgement);
  for (const RootCause& cause : root_causes(judgement)) {
    report.findings.push_back(finding_for(cause, solutions_for(cause, judgement), wording));
  }
  if (judgement.lacks_device_code || judgement.code_is_unseen) {
    report.findings.push_back(no_device_code(input, device_code_in(judgement.assessor.codes())));
  }
  append(report, loading_report(judgement.assessor.codes()));
  report.judged = judgement.judged();
  return report;
}

Report judge(const std::vector<Code>& codes, const std::vector<Machine>& machines,
             const Policy& policy) {
  return report_of(Judgement(codes, machines, policy));
}

std::vector<std::vector<FindingCode>> errors_by_machine(const Judgement& judgement) {
  std::vector<std::vector<FindingCode>> errors(judgement.machines.size());
  for (size_t index = 0; index < errors.size(); ++index) {
    for (const MachineProblem& problem : judgement.diagnoses[index].problems) {
      if (problem.severity == Severity::error) add_once(errors[index], problem.code);
    }
  }
  for (const RootCause& cause : root_causes(judgement)) {
    if (cause.problem().severity != Severity::error) continue;
    const FindingCode code = finding_for(cause, {}, {}).code;
    for (const TargetGpu& target : cause.gpus()) {
      add_once(errors[static_cast<size_t>(target.machine - judgement.machines.data())], code);
    }
  }
  return errors;
}

std::optional<std::string> fleet_summary(const Judgement& judgement) {
  size_t all = 0;
  for (const Machine& machine : judgement.machines) all += machine.hosts.size();
  if (all == 0) return std::nullopt;
  const auto errors = errors_by_machine(judgement);
  size_t failing = 0;
  for (size_t index = 0; index < errors.size(); ++index) {
    if (!errors[index].empty()) failing += judgement.machines[index].hosts.size();
  }
  return concat("machines: ", all, failing == 0 ? "" : concat(", with errors on ", failing));
}

}  // namespace cudacompat
