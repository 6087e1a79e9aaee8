#include "matrix/release/seats.hpp"

#include <algorithm>
#include <set>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {

std::vector<Seat> seats_of(const std::vector<Machine>& machines) {
  std::vector<Seat> seats;
  for (const Machine& machine : machines) {
    if (diagnose(machine, false).state != MachineState::usable) continue;
    std::set<std::pair<Capability, std::string_view>> models;
    for (const Gpu& gpu : machine.gpus) {
      if (models.emplace(gpu.capability, gpu.name).second) seats.push_back({&machine, &gpu});
    }
  }
  std::stable_sort(seats.begin(), seats.end(),
                   [](Seat a, Seat b) { return a.gpu->capability < b.gpu->capability; });
  return seats;
}

std::vector<Finding> unusable_machine_findings(const std::vector<Machine>& machines) {
  std::vector<Finding> findings;
  for (const Machine& machine : machines) {
    Diagnosis diagnosis = diagnose(machine, false);
    if (diagnosis.state == MachineState::usable) continue;
    findings.push_back(machine_findings(machine, diagnosis).front());
    findings.back().machine_id = machine.id;
  }
  return findings;
}

Gpu future_gpu() {
  return {"a future GPU", {10 * (architectures().back().capability.major_number() + 10)}};
}

std::string label_of(const Gpu& gpu) {
  const std::string examples = well_known_gpus(gpu.capability);
  if (examples.empty() || gpu.name != gpu_of(gpu.capability).name) return gpu.name;
  return concat(gpu.name, ": ", examples);
}

std::string gpu_names(const std::vector<Seat>& seats) {
  constexpr size_t names_shown = 8;
  std::vector<std::string> names;
  for (const Seat seat : seats) {
    add_once(names, concat(seat.gpu->name, " (", seat.gpu->capability, ")"));
  }
  return join_first(names, names_shown);
}

std::string short_name(const Driver& driver) {
  if (driver.version) return driver.version->text;
  return driver.cuda ? concat("CUDA ", *driver.cuda) : "any";
}

}  // namespace cudacompat
