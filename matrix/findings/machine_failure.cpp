// Messages for a driver that does not start, for no reason that the evidence shows.
#include <algorithm>

#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

std::string hint_from_error(int error) {
  if (error == cuda_error::out_of_memory) {
    return "CUDA reserves much address space: lift any limit with ulimit -v unlimited, and under "
           "AddressSanitizer set ASAN_OPTIONS=protect_shadow_gap=0";
  }
  if (error == cuda_error::not_licensed) return "check the virtual GPU's licence: nvidia-smi -q";
  if (error == cuda_error::operating_system) {
    return "a system call failed: try again outside any sandbox, seccomp filter or chroot";
  }
  if (error >= cuda_error::first_of_mps && error <= cuda_error::last_of_mps) {
    return "restart the MPS daemon, or stop it: echo quit | nvidia-cuda-mps-control";
  }
  return "";
}

std::string hint_from_boards(const ObservedMachine& seen) {
  constexpr int disabled = 22;
  const auto& boards = seen.evidence.boards;
  const bool is_disabled = std::any_of(
      boards.begin(), boards.end(), [](const Board& board) { return board.problem == disabled; });
  return is_disabled ? "enable the GPU in Device Manager" : "";
}

std::string hint_from_library(const ObservedMachine& seen) {
  const auto& library = seen.evidence.library;
  const bool is_suspect = library && (library->forward_compatibility ||
                                      library->found_through == FoundThrough::preload);
  return is_suspect ? stop_loading(*library) : "";
}

std::string restart(const ObservedMachine& seen) {
  if (seen.on_wsl()) return "run wsl --shutdown in Windows, or reboot";
  return seen.evidence.in_container ? "reboot the host" : "reboot";
}

// Likeliest first.
std::vector<std::string> things_to_try(const ObservedMachine& seen) {
  const bool may_be_uvm = seen.on_ordinary_linux() && seen.answer.error == cuda_error::unknown;
  const bool sees_no_gpu = seen.answer.error == cuda_error::no_device;
  return {
      seen.answer.hung() ? "if it is only slow, set CUDACOMPAT_DRIVER_TIMEOUT to more seconds" : "",
      hint_from_boards(seen),
      sees_no_gpu && seen.evidence.visible_devices ? unset_visible_devices(seen) : "",
      sees_no_gpu ? change_kind_of_module(seen) : "",
      seen.evidence.process_bits == 32 ? "use a 64-bit program: GPUs after Ada run no other" : "",
      hint_from_error(seen.answer.error),
      hint_from_library(seen),
      may_be_uvm ? reload_uvm_module() : "",
      restart(seen),
      concat("install another build of the driver", drivers_for_gpus(seen.machine)),
      seen.on_ordinary_linux() ? "look for a hardware fault in: sudo dmesg | grep NVRM" : ""};
}

}  // namespace

std::optional<MachineMessage> failure_message(MachineFault fault, const ObservedMachine& seen) {
  switch (fault) {
    case MachineFault::driver_misbehaved:
      return {{concat("the CUDA driver ", seen.answer.failure),
               "That is a fault of the driver or the machine, not of any build. The evidence does "
               "not show why, so the likeliest fix comes first.",
               things_to_try(seen)}};
    case MachineFault::undecided:
      return {{"the CUDA driver itself does not start",
               "It fails before any program's code is loaded, so neither the toolkit's version nor "
               "the architectures are the cause. The evidence does not decide what is, so the "
               "likeliest fix comes first.",
               things_to_try(seen)}};
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
