#include "matrix/rules/target_gpus.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

bool is_judged(const Machine& machine, const Diagnosis& diagnosis) {
  if (diagnosis.state != MachineState::absent) return diagnosis.state == MachineState::usable;
  return !machine.is_local || diagnosis.problems.front().code == FindingCode::gpu_busy;
}

}  // namespace

TargetGpu TargetGpu::with_driver(const Driver& other) const {
  return {machine, gpu, with_cuda_version(other), jit};
}

TargetGpu target_gpu(const Machine& machine, const Gpu& gpu) {
  return {&machine,
          &gpu,
          with_cuda_version(machine.driver),
          machine.jit,
          lacks_ptx_compiler(machine),
          !machine.described};
}

std::vector<TargetGpu> target_gpus(const Machine& machine, const Diagnosis& diagnosis) {
  std::vector<TargetGpu> targets;
  if (!is_judged(machine, diagnosis)) return targets;
  for (const Gpu& gpu : machine.gpus) {
    const auto is_same = [&](const TargetGpu& other) { return same_model(*other.gpu, gpu); };
    if (std::none_of(targets.begin(), targets.end(), is_same)) {
      targets.push_back(target_gpu(machine, gpu));
    }
  }
  return targets;
}

std::vector<TargetGpu> target_gpus(const std::vector<Machine>& machines) {
  std::vector<TargetGpu> targets;
  for (const Machine& machine : machines) {
    append(targets, target_gpus(machine, diagnose(machine, false)));
  }
  std::stable_sort(targets.begin(), targets.end(), [](const TargetGpu& a, const TargetGpu& b) {
    return a.gpu->capability < b.gpu->capability;
  });
  return targets;
}

bool is_display_board(const TargetGpu& target, std::optional<Version> toolkit) {
  const std::vector<Gpu>& gpus = target.machine->gpus;
  const auto is_dropped = [&](const Gpu& gpu) { return is_dropped_by(toolkit, gpu.capability); };
  return gpus.size() > 1 && !same_model(gpus.front(), *target.gpu) && is_dropped(*target.gpu) &&
         !std::all_of(gpus.begin(), gpus.end(), is_dropped);
}

bool same_model(const Gpu& a, const Gpu& b) {
  return a.capability == b.capability && a.name == b.name;
}

}  // namespace cudacompat
