// Which GPUs of which machines are judged.
#pragma once

#include <vector>

#include "matrix/diagnosis/diagnose.hpp"
#include "matrix/model/machine.hpp"

namespace cudacompat {

// One GPU model of one machine. A fix is tried by changing a copy.
struct TargetGpu {
  const Machine* machine = nullptr;
  const Gpu* gpu = nullptr;  // null to ask only what holds on any GPU
  Driver driver;
  JitSettings jit;
  bool jit_is_broken = false;
  // The driver is the one that the machine really has, so what it has shown outranks the tables.
  bool driver_is_installed = false;

  TargetGpu with_driver(const Driver& other) const;
};

TargetGpu target_gpu(const Machine& machine, const Gpu& gpu);

// Each model of one machine, in device order. A busy GPU counts, and so does one that was hidden
// when its snapshot was taken. One that is hidden from this process does not.
std::vector<TargetGpu> target_gpus(const Machine& machine, const Diagnosis& diagnosis);
// Those of all the machines, by rising capability.
std::vector<TargetGpu> target_gpus(const std::vector<Machine>& machines);

// A board that the toolkit has dropped, beside one that it has not, is there for the display,
// unless it is the device that programs use by default.
bool is_display_board(const TargetGpu& target, std::optional<Version> toolkit);

bool same_model(const Gpu& a, const Gpu& b);

}  // namespace cudacompat
