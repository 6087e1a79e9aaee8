#include "matrix/diagnosis/observed_machine.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

bool belongs_to_kernel(const DriverLibrary& library, const Evidence& evidence) {
  if (evidence.platform == Platform::wsl) return starts_with(library.folder, "/usr/lib/wsl/");
  if (evidence.platform == Platform::jetson) return !library.forward_compatibility;
  return same_version(library.version, evidence.kernel_module);
}

bool second_opinion_saw_gpu(const Evidence& evidence) {
  return !evidence.hidden_gpus.empty() || !evidence.managed_gpus.empty();
}

}  // namespace

bool ObservedMachine::on_ordinary_linux() const {
  return !on_windows() && evidence.platform == Platform::ordinary;
}

// WSL has /dev/dxg for any maker's GPU; only the library that Windows lends shows an NVIDIA one.
bool ObservedMachine::gpu_exists() const {
  if (second_opinion_saw_gpu(evidence) || evidence.platform == Platform::jetson) return true;
  if (on_wsl()) return better_library() != nullptr;
  return !evidence.boards.empty() || evidence.kernel_module.has_value() || has_gpu_node();
}

size_t ObservedMachine::gpu_count() const {
  if (!evidence.hidden_gpus.empty()) return evidence.hidden_gpus.size();
  return std::max({evidence.boards.size(), machine.gpus.size(), size_t{1}});
}

std::vector<size_t> ObservedMachine::gpus_in_mig_mode() const {
  std::vector<size_t> indices;
  for (size_t index = 0; index < evidence.managed_gpus.size(); ++index) {
    if (evidence.managed_gpus[index].mig_enabled) indices.push_back(index);
  }
  return indices;
}

bool ObservedMachine::found_no_device() const {
  return answer.error == cuda_error::no_device || answer.error == cuda_error::invalid_device;
}

// WSL's boards belong to Windows, and a Jetson's GPU is not on the PCI bus.
bool ObservedMachine::nvidia_drives_no_board() const {
  const auto& boards = evidence.boards;
  return evidence.platform == Platform::ordinary && !boards.empty() &&
         std::none_of(boards.begin(), boards.end(), is_driven_by_nvidia);
}

const Board* ObservedMachine::board_held_by_another_driver() const {
  if (on_windows() || !nvidia_drives_no_board()) return nullptr;
  for (const Board& board : evidence.boards) {
    if (!board.kernel_driver.empty()) return &board;
  }
  return nullptr;
}

bool ObservedMachine::has_gpu_node() const {
  return std::any_of(evidence.nodes.begin(), evidence.nodes.end(), is_gpu_node);
}

bool ObservedMachine::in_container_without_gpu() const {
  if (!evidence.in_container || second_opinion_saw_gpu(evidence)) return false;
  if (on_wsl()) return node("/dev/dxg") == nullptr;
  if (evidence.platform == Platform::jetson && node("/dev/nvmap") != nullptr) return false;
  return !has_gpu_node();
}

const DeviceNode* ObservedMachine::node(std::string_view path) const {
  for (const DeviceNode& candidate : evidence.nodes) {
    if (candidate.path == path) return &candidate;
  }
  return nullptr;
}

// With one GPU's node open, CUDA could have started on that GPU.
const DeviceNode* ObservedMachine::refused_node() const {
  if (!gpu_exists()) return nullptr;
  const auto& nodes = evidence.nodes;
  const bool one_gpu_opens = std::any_of(nodes.begin(), nodes.end(), [](const DeviceNode& node) {
    return is_gpu_node(node) && node.access == NodeAccess::allowed;
  });
  for (const DeviceNode& node : nodes) {
    const bool refused = node.access == NodeAccess::denied || node.access == NodeAccess::blocked;
    if (refused && !(is_gpu_node(node) && one_gpu_opens)) return &node;
  }
  return nullptr;
}

bool ObservedMachine::versions_differ() const {
  return on_ordinary_linux() && library_loaded() && evidence.library->version &&
         evidence.kernel_module && !same_version(evidence.library->version, evidence.kernel_module);
}

bool ObservedMachine::driver_reports_mismatch() const {
  return answer.error == cuda_error::driver_mismatch ||
         answer.error == cuda_error::compat_not_supported;
}

const DriverLibrary* ObservedMachine::better_library() const {
  for (const DriverLibrary& library : evidence.installed_libraries) {
    const bool is_loaded = library_loaded() && library.file == evidence.library->file;
    if (!is_loaded && belongs_to_kernel(library, evidence)) return &library;
  }
  return nullptr;
}

bool is_gpu_node(const DeviceNode& node) {
  std::string_view path = node.path;
  return strip_prefix(path, "/dev/nvidia") && parse_number(path).has_value();
}

bool is_driven_by_nvidia(const Board& board) {
  return board.kernel_driver == "nvidia" || board.kernel_driver == "nvlddmkm";
}

bool is_unavailable(const SeenGpu& gpu) {
  return gpu.mode == ComputeMode::taken || gpu.mode == ComputeMode::prohibited;
}

bool same_version(const std::optional<DriverVersion>& a, const std::optional<DriverVersion>& b) {
  return a && b && a->parts == b->parts;
}

}  // namespace cudacompat
