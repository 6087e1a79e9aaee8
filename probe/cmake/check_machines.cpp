#include "probe/cmake/check_machines.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"

namespace cudacompat {

CheckMachines::CheckMachines(const Plan& plan) {
  for (const Check& check : plan.checks) {
    NamedMachines& named = named_.emplace_back(read_named_machines(check.where));
    named.includes_local = named.includes_local || check.requires_gpu;
  }
}

bool CheckMachines::includes_local() const {
  return std::any_of(named_.begin(), named_.end(),
                     [](const NamedMachines& named) { return named.includes_local; });
}

bool CheckMachines::includes_named() const {
  return std::any_of(named_.begin(), named_.end(),
                     [](const NamedMachines& named) { return !named.machines.empty(); });
}

std::vector<Machine> CheckMachines::machines_of(size_t check, const Machine* local) const {
  std::vector<Machine> machines = named_[check].machines;
  if (named_[check].includes_local && local != nullptr) machines.insert(machines.begin(), *local);
  return machines;
}

Policy policy_of(const Check& check) { return {check.requires_gpu, check.allow_partial}; }

void append_once(Report& report, Report more) {
  remove_where(more.summary, [&](const std::string& line) { return holds(report.summary, line); });
  remove_where(more.findings, [&](const Finding& finding) {
    return std::any_of(report.findings.begin(), report.findings.end(), [&](const Finding& told) {
      return told.severity == finding.severity && message_of(told) == message_of(finding);
    });
  });
  append(report, std::move(more));
}

void add_replies(std::vector<Code>& codes, const Plan& plan, size_t flag_set,
                 const std::vector<DriverReply>& replies) {
  for (Code& code : codes) {
    for (Unit& unit : code.units) {
      if (unit.images == plan.flag_sets[flag_set].images) unit.replies = replies;
    }
  }
}

}  // namespace cudacompat
