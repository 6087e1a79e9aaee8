#include "matrix/fleet/machine_groups.hpp"

#include <utility>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/fleet/host_names.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// Evidence holds serial numbers and addresses, so it is compared by what it leads to.
std::string identity_of(const Machine& machine) {
  std::string identity = concat(static_cast<int>(machine.os), machine.described ? 'd' : 'r',
                                machine.jit.forced_by, '\n', machine.jit.disabled_by, '\n');
  identity += machine.processor + '\n';
  if (machine.driver.version) identity += machine.driver.version->text;
  if (machine.driver.cuda) identity += concat('/', *machine.driver.cuda);
  for (const Gpu& gpu : machine.gpus)
    identity += concat('\n', gpu.capability.number, ' ', gpu.name);
  if (!machine.evidence) return identity;
  for (const Finding& finding : machine_findings(machine, diagnose(machine, false))) {
    identity += concat('\n', finding.code, finding.severity, message_of(finding));
  }
  return identity;
}

}  // namespace

void MachineGroups::add(Machine machine) {
  std::vector<std::string> hosts = std::exchange(machine.hosts, {});
  const auto [place, added] = places_.try_emplace(identity_of(machine), groups_.size());
  if (added) groups_.push_back(std::move(machine));
  for (std::string& host : hosts) groups_[place->second].hosts.push_back(std::move(host));
}

std::vector<Machine> MachineGroups::finish() && {
  for (Machine& group : groups_) sort_hosts(group.hosts);
  return std::move(groups_);
}

}  // namespace cudacompat
