// Messages for a process that has no GPU to use: none exists, or it is hidden or busy.
#include "matrix/diagnosis/visible_devices.hpp"
#include "matrix/findings/machine_messages.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

constexpr const char* allow_sharing = "let processes share it: nvidia-smi -c DEFAULT, as root";

MachineMessage no_gpu(const ObservedMachine& seen) {
  constexpr const char* headline = "this machine has no NVIDIA GPU";
  if (!seen.on_wsl()) {
    return {headline,
            "No NVIDIA board is on the PCI bus, so no driver would help.",
            {"use a machine with an NVIDIA GPU"}};
  }
  return {headline,
          "Windows lends this WSL system no NVIDIA GPU. If the computer has one, it needs WSL 2 "
          "and NVIDIA's driver for Windows.",
          {seen.evidence.in_container ? give_container_a_gpu(seen) : "", install_driver(seen)}};
}

std::string why_no_gpu_is_left(const VisibleDevicesFault& fault) {
  switch (fault.kind) {
    case VisibleDevicesFault::empty:
      return "An empty value hides every GPU: empty is not the same as unset.";
    case VisibleDevicesFault::negative:
      return "A negative number ends the list, so no GPU is left in it.";
    case VisibleDevicesFault::repeated:
      return concat("The list names GPU ", fault.entry,
                    " twice, and the driver then refuses all of it.");
    case VisibleDevicesFault::no_such_gpu:
      return concat("There is no GPU ", fault.entry, ": they are counted from 0, also inside a ",
                    "container or a job, and the list ends at the first entry that names none.");
    case VisibleDevicesFault::unknown_uuid:
      return "No GPU or MIG instance here has that UUID; nvidia-smi -L lists those that exist.";
    case VisibleDevicesFault::quoted:
      return "The quotes are part of the value, and the driver does not take them off.";
    case VisibleDevicesFault::unknown_word:
      break;
  }
  return concat(
      "The list takes numbers and UUIDs, and '", fault.entry, "' is neither.",
      lowercase(fault.entry) == "all" ? " That word belongs to NVIDIA_VISIBLE_DEVICES." : "");
}

MachineMessage hidden_by_variable(const ObservedMachine& seen) {
  const std::string& value = *seen.evidence.visible_devices;
  const auto fault = fault_in_visible_devices(value, seen.gpu_count());
  std::string reason = fault ? why_no_gpu_is_left(*fault) : "The driver refuses the value.";
  if (const size_t count = seen.evidence.hidden_gpus.size(); count > 0) {
    reason += concat(" Without the variable, CUDA starts and finds ", counted(count, "GPU"), '.');
  } else if (!seen.gpu_exists()) {
    reason += " No GPU was seen here in any other way, so there may be none.";
  }
  return {"CUDA_VISIBLE_DEVICES hides every GPU",
          reason,
          {unset_visible_devices(seen),
           concat(seen.on_windows() ? "set" : "export", " CUDA_VISIBLE_DEVICES=0")},
          {{"variable", concat("CUDA_VISIBLE_DEVICES='", value, '\'')}}};
}

// Where only some GPUs are split, that was seldom meant.
MachineMessage mig_without_instance(const ObservedMachine& seen) {
  const size_t split = seen.gpus_in_mig_mode().size();
  const size_t all = seen.evidence.managed_gpus.size();
  const std::string create =
      "list the profiles with nvidia-smi mig -lgip, then: sudo nvidia-smi mig -cgi PROFILE -C";
  const std::string leave = "leave MIG mode: sudo nvidia-smi -mig 0";
  return {
      split == all
          ? "the GPU is in MIG mode, with no instance to use"
          : concat("MIG mode is on for ", split, " of ", all, " GPUs, with no instance to use"),
      "In MIG mode CUDA sees only instances, and none exists or none was given to this process.",
      {split == all ? create : leave, split == all ? leave : create}};
}

std::vector<Fact> unavailable_gpus(const std::vector<SeenGpu>& gpus) {
  std::vector<Fact> facts;
  for (size_t index = 0; index < gpus.size(); ++index) {
    const SeenGpu& gpu = gpus[index];
    if (!is_unavailable(gpu)) continue;
    facts.push_back({concat("GPU ", index),
                     concat(describe(Gpu{gpu.name, gpu.capability}), ", compute mode ",
                            gpu.mode == ComputeMode::taken ? "exclusive, in use" : "prohibited")});
  }
  return facts;
}

}  // namespace

std::optional<MachineMessage> absence_message(MachineFault fault, const ObservedMachine& seen) {
  switch (fault) {
    case MachineFault::no_gpu:
      return no_gpu(seen);
    case MachineFault::hidden_by_variable:
      return hidden_by_variable(seen);
    case MachineFault::container_without_gpu:
      return {{"this container was given no GPU",
               "The host has an NVIDIA GPU, but its device nodes are not in here. That is normal "
               "for a build. A driver is never installed inside a container.",
               {give_container_a_gpu(seen)}}};
    case MachineFault::job_without_gpu:
      return {{"this job was given no GPU",
               "The driver can be reached, but a control group blocks every GPU, as a scheduler "
               "does for a job that asked for none.",
               {"ask for a GPU, as in: srun --gres=gpu:1"}}};
    case MachineFault::mig_without_instance:
      return mig_without_instance(seen);
    case MachineFault::all_gpus_taken:
      return {{"the GPU is busy",
               "In exclusive compute mode a GPU serves one process at a time, and others get error "
               "46. Nothing is wrong with the driver or the build.",
               {"wait for the process that nvidia-smi lists", allow_sharing},
               unavailable_gpus(seen.answer.gpus)}};
    case MachineFault::all_gpus_prohibited:
      return {{"the GPU's compute mode forbids CUDA",
               "In prohibited compute mode every program gets error 46.",
               {allow_sharing},
               unavailable_gpus(seen.answer.gpus)}};
    case MachineFault::some_gpus_unavailable:
      return {{"not every GPU is free",
               "A program that picks one of these gets error 46; the others work.",
               {"name the free GPUs in CUDA_VISIBLE_DEVICES", allow_sharing},
               unavailable_gpus(seen.answer.gpus)}};
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
