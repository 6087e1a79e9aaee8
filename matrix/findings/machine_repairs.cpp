// Repairs that several messages offer.
#include <algorithm>

#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

std::optional<DriverVersion> first_driver_knowing(const Gpu& gpu, Os os) {
  const Architecture* architecture = find_architecture(gpu.capability);
  if (architecture == nullptr) return std::nullopt;
  return first_driver_for(architecture->first_toolkit, os);
}

// It is the one to compute on, and one driver must serve all boards.
const Gpu* newest_gpu(const Machine& machine) {
  const auto newest =
      std::max_element(machine.gpus.begin(), machine.gpus.end(),
                       [](const Gpu& a, const Gpu& b) { return a.capability < b.capability; });
  return newest == machine.gpus.end() ? nullptr : &*newest;
}

}  // namespace

std::string drivers_for_gpus(const Machine& machine) {
  const Gpu* newest = newest_gpu(machine);
  if (newest == nullptr) return "";
  if (const auto last = last_branch_for(*newest, machine.os)) {
    return concat(" (branch R", *last, ", the last for this GPU)");
  }
  const auto first = first_driver_knowing(*newest, machine.os);
  return first ? concat(" (none before ", *first, " knows this GPU)") : "";
}

std::string install_driver(const ObservedMachine& seen) {
  if (seen.evidence.platform == Platform::jetson) return "sudo apt install nvidia-l4t-cuda";
  if (seen.on_wsl()) {
    return "install NVIDIA's driver in Windows, not inside WSL, then run wsl --shutdown";
  }
  return concat("install a driver from ", seen.on_windows() ? "" : "your distribution or ",
                "https://www.nvidia.com/drivers", drivers_for_gpus(seen.machine));
}

std::string change_kind_of_module(const ObservedMachine& seen) {
  constexpr Capability turing{75};
  constexpr Capability blackwell{100};
  const Gpu* gpu = newest_gpu(seen.machine);
  if (gpu == nullptr || !seen.on_ordinary_linux()) return "";
  const auto& is_open = seen.evidence.open_kernel_module;
  if (gpu->capability < turing && is_open.value_or(true)) {
    return "use the driver's proprietary kernel modules: the open ones need Turing or newer";
  }
  if (gpu->capability < blackwell || is_open.value_or(false)) return "";
  return "use the driver's open kernel modules, which Blackwell and newer are reported to need";
}

std::string stop_loading(const DriverLibrary& library) {
  switch (library.found_through) {
    case FoundThrough::preload:
      return concat("remove ", library.folder, "/libcuda.so from LD_PRELOAD");
    case FoundThrough::library_path:
      return concat("remove ", library.folder, " from LD_LIBRARY_PATH");
    case FoundThrough::loader_config:
      return concat("remove ", library.folder, " from ", library.config_file,
                    ", then run sudo ldconfig");
    case FoundThrough::system_folder:
      break;
  }
  return concat("remove ", library.folder, "/libcuda.so.1, then run sudo ldconfig");
}

std::string start_loading(const DriverLibrary& library) {
  return concat("export LD_LIBRARY_PATH=", shell_quoted(library.folder),
                "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}");
}

std::string give_container_a_gpu(const ObservedMachine& seen) {
  const bool is_jetson = seen.evidence.platform == Platform::jetson;
  return concat("start the container through NVIDIA's runtime: docker run ",
                is_jetson ? "--runtime nvidia" : "--gpus all",
                ", podman run --device nvidia.com/gpu=all, or apptainer run --nv");
}

std::string unset_visible_devices(const ObservedMachine& seen) {
  return seen.on_windows() ? "set CUDA_VISIBLE_DEVICES=" : "unset CUDA_VISIBLE_DEVICES";
}

std::string reload_uvm_module() {
  return "stop the programs that use the GPU, then: sudo rmmod nvidia_uvm && sudo modprobe "
         "nvidia_uvm";
}

}  // namespace cudacompat
