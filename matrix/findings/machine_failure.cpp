// Messages for a machine of which little is known: its driver does not start for no reason that the
// evidence shows, or a CSV file has an error in place of its rows.
#include <algorithm>

#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

constexpr const char* run_doctor = "find the cause there with: cudacompat doctor";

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
    case MachineFault::query_found_mismatch:
      return {{"nvidia-smi found that the driver's library and its kernel module differ",
               "Most often the driver was upgraded and the old module is still loaded. CUDA does "
               "not start either.",
               {"reboot that machine", run_doctor}}};
    case MachineFault::query_found_no_driver:
      return {{"nvidia-smi is not installed, or found no driver",
               "The machine's GPUs are unknown, so nothing shows that the build runs there.",
               {"if the driver is installed there: sudo modprobe nvidia", run_doctor,
                "leave the machine out if it has no GPU"}}};
    case MachineFault::query_found_no_devices:
      return {{"nvidia-smi found no GPU",
               "The driver could not start the boards, or the job or container was given none.",
               {"in a job, ask for a GPU, as in: srun --gres=gpu:1",
                "look for a fault there in: sudo dmesg | grep NVRM", run_doctor}}};
    case MachineFault::query_has_unknown_field:
      return {{"nvidia-smi refused the query, so this machine's GPUs are unknown",
               "That of an old driver, such as R470, has no field compute_cap.",
               {"ask it again with: nvidia-smi --query-gpu=name,driver_version --format=csv"}}};
    case MachineFault::query_did_not_arrive:
      return {{"the machine could not be reached, so its GPUs are unknown",
               "Nothing shows that the build runs there.",
               {"collect its rows again once it answers", "leave it out if it is out of service"}}};
    case MachineFault::query_failed:
      return {{"nvidia-smi did not list this machine's GPUs",
               "Nothing shows that the build runs there.",
               {run_doctor, "if the line is only a remark, start it with #"}}};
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
