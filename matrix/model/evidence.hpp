// What was seen on a real machine, for diagnose().
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/arch.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

enum class ComputeMode {
  shared,
  exclusive,
  taken,  // exclusive, and another process holds the GPU
  prohibited,
};

struct SeenGpu {
  std::string name;
  Capability capability;
  ComputeMode mode = ComputeMode::shared;
  bool mig_enabled = false;
};

// What the driver API said.
struct DriverAnswer {
  std::string library;     // where the loader found it; empty if none was loaded
  std::string load_error;  // why a file that was found could not be loaded
  std::optional<Version> cuda;
  std::string failed_call;
  int error = 0;        // from that call
  std::string failure;  // how the driver crashed, hung or made no sense: "crashed in cuInit"
  std::string printed;  // the last that it wrote to standard error, if it failed
  std::vector<SeenGpu> gpus;

  bool started() const { return !gpus.empty() && error == 0 && failure.empty(); }
  // Stored snapshots have only the text of a failure.
  bool hung() const { return failure.rfind("hung", 0) == 0; }
};

enum class FoundThrough { system_folder, library_path, preload, loader_config };

// A copy of libcuda or nvcuda.dll.
struct DriverLibrary {
  std::string folder;  // as the loader knows it
  std::string file;    // the full path, with links followed
  std::optional<DriverVersion> version;
  FoundThrough found_through = FoundThrough::system_folder;
  std::string config_file;  // the one in /etc/ld.so.conf.d that lists the folder
  bool forward_compatibility = false;
  bool lacks_ptx_compiler = false;
};

// An NVIDIA display or 3D controller on the PCI bus.
struct Board {
  std::string address;
  int device_id = 0;
  std::string name;           // where the system knows it
  std::string kernel_driver;  // empty if none is bound
  int problem = 0;            // the code that Windows' Device Manager shows
};

enum class NodeAccess {
  allowed,  // or not tried, since CUDA started
  denied,   // by the file's mode
  blocked,  // by a control group or a security module
  failed,   // by the kernel module
};

struct DeviceNode {
  std::string path;
  NodeAccess access = NodeAccess::allowed;
  std::string group;
  int mode = 0;
};

enum class Platform { ordinary, wsl, jetson };

// A node in a CSV file on which nvidia-smi gave no rows.
struct FailedQuery {
  enum class Cause { other, versions_differ, no_driver, no_devices, field_unknown, unreachable };
  Cause cause = Cause::other;
  std::string printed;
};

struct Evidence {
  DriverAnswer answer;
  std::optional<DriverLibrary> library;            // the one that was loaded
  std::vector<DriverLibrary> installed_libraries;  // in the places where drivers put them
  std::optional<DriverVersion> kernel_module;
  std::optional<bool> open_kernel_module;  // as against the proprietary one
  std::vector<Board> boards;
  std::vector<DeviceNode> nodes;
  Platform platform = Platform::ordinary;
  bool in_container = false;
  bool secure_boot = false;
  bool was_suspended = false;
  int process_bits = 64;
  std::optional<std::string> visible_devices;  // CUDA_VISIBLE_DEVICES
  // Second opinions, which are asked for only when CUDA does not start.
  std::vector<SeenGpu> hidden_gpus;   // what CUDA finds without CUDA_VISIBLE_DEVICES
  std::vector<SeenGpu> managed_gpus;  // what NVML, the library behind nvidia-smi, finds
  std::optional<Capability> integrated_gpu;
  std::optional<FailedQuery> failed_query;  // if set, nothing else is known
};

}  // namespace cudacompat
