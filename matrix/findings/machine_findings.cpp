#include "matrix/findings/machine_findings.hpp"

#include <stdexcept>

#include "matrix/findings/machine_facts.hpp"
#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

MachineMessage message_for(MachineFault fault, const ObservedMachine& seen) {
  for (const auto group : {absence_message, library_message, kernel_message, failure_message}) {
    if (auto message = group(fault, seen)) return std::move(*message);
  }
  throw std::logic_error("a fault of the machine has no message");
}

}  // namespace

Finding finding_of(FindingCode code, Severity severity, MachineMessage message) {
  Finding finding;
  finding.code = code;
  finding.severity = severity;
  finding.headline = std::move(message.headline);
  finding.facts = std::move(message.facts);
  finding.explanation = std::move(message.explanation);
  for (std::string& fix : message.fixes) {
    if (!fix.empty()) finding.fixes.push_back({std::move(fix)});
  }
  return finding;
}

std::vector<Finding> machine_findings(const Machine& machine, const Diagnosis& diagnosis) {
  std::vector<Finding> findings;
  for (const MachineProblem& problem : diagnosis.problems) {
    const ObservedMachine seen{machine};
    MachineMessage message = message_for(problem.fault, seen);
    if (!seen.answer.started()) append(message.facts, facts_of(seen));
    findings.push_back(finding_of(problem.code, problem.severity, std::move(message)));
  }
  return findings;
}

Finding ptx_compiler_finding(const Machine& machine) {
  return finding_of(FindingCode::driver_mismatch, Severity::warning,
                    message_for(MachineFault::no_ptx_compiler, {machine}));
}

}  // namespace cudacompat
