// The questions that the diagnosis and its messages ask of a machine's evidence.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// A view of a machine that has evidence.
struct ObservedMachine {
  const Machine& machine;
  const Evidence& evidence = *machine.evidence;
  const DriverAnswer& answer = evidence.answer;

  bool on_windows() const { return machine.os == Os::windows; }
  bool on_wsl() const { return evidence.platform == Platform::wsl; }
  // Where the GPU is on the PCI bus and NVIDIA's kernel module drives it: not WSL, not Jetson.
  bool on_ordinary_linux() const;

  // Anything shows that the computer has an NVIDIA GPU, if only for other processes.
  bool gpu_exists() const;
  // How many CUDA_VISIBLE_DEVICES could choose from, as far as is known; at least one.
  size_t gpu_count() const;
  std::vector<size_t> gpus_in_mig_mode() const;
  bool found_no_device() const;
  bool in_container_without_gpu() const;
  bool nvidia_drives_no_board() const;
  // Null if NVIDIA's driver has any board.
  const Board* board_held_by_another_driver() const;

  // /dev/nvidiactl shows nothing: the library creates it, as root, even where there is no GPU.
  bool has_gpu_node() const;
  const DeviceNode* node(std::string_view path) const;
  // A node that CUDA needs and may not open.
  const DeviceNode* refused_node() const;

  bool library_loaded() const { return evidence.library.has_value(); }
  // The loaded library and the kernel module both have a version, and not the same one.
  bool versions_differ() const;
  bool driver_reports_mismatch() const;
  // An installed library, other than the loaded one, that should work with the kernel's driver.
  const DriverLibrary* better_library() const;
};

// /dev/nvidia0, as against /dev/nvidiactl.
bool is_gpu_node(const DeviceNode& node);
bool is_driven_by_nvidia(const Board& board);
// Its compute mode keeps this process out.
bool is_unavailable(const SeenGpu& gpu);
bool same_version(const std::optional<DriverVersion>& a, const std::optional<DriverVersion>& b);

}  // namespace cudacompat
