#include "matrix/diagnosis/machine_from_evidence.hpp"

#include "matrix/diagnosis/observed_machine.hpp"
#include "matrix/tables/pci_ids.hpp"

namespace cudacompat {
namespace {

const std::vector<SeenGpu>& best_list(const Evidence& evidence) {
  if (evidence.answer.started()) return evidence.answer.gpus;
  return evidence.hidden_gpus.empty() ? evidence.managed_gpus : evidence.hidden_gpus;
}

std::vector<Gpu> gpus_from(const Evidence& evidence) {
  std::vector<Gpu> gpus;
  for (const SeenGpu& gpu : best_list(evidence)) gpus.push_back({gpu.name, gpu.capability});
  if (!gpus.empty()) return gpus;
  if (evidence.integrated_gpu) return {{"Jetson", *evidence.integrated_gpu}};
  for (const Board& board : evidence.boards) {
    const auto capability = capability_of_pci_device(board.device_id);
    if (capability) gpus.push_back({name_of(board), *capability});
  }
  return gpus;
}

// A library that the fix removes must not be the one by which the build is judged.
bool library_will_stay(const ObservedMachine& seen) {
  if (!seen.library_loaded()) return false;
  if (seen.answer.started()) return true;
  return !seen.driver_reports_mismatch() ||
         !(seen.evidence.library->forward_compatibility || seen.better_library());
}

// The numbers of Jetson's and WSL's files match no desktop release.
Driver driver_from(const ObservedMachine& seen) {
  Driver driver;
  const bool trusted = library_will_stay(seen);
  if (trusted) driver.cuda = seen.answer.cuda;
  if (seen.evidence.platform != Platform::ordinary) return driver;
  driver.version = seen.evidence.kernel_module;
  const bool is_own = trusted && !seen.evidence.library->forward_compatibility;
  if (is_own && seen.evidence.library->version) driver.version = seen.evidence.library->version;
  return driver;
}

}  // namespace

Machine machine_from(Evidence evidence, Os os) {
  Machine machine;
  machine.os = os;
  machine.gpus = gpus_from(evidence);
  machine.evidence = std::move(evidence);
  machine.driver = driver_from(ObservedMachine{machine});
  return machine;
}

}  // namespace cudacompat
