// The snapshot's layout, stated once for the writer and the reader. A field is required if every
// file of format 1 has it and a verdict rests on it. A new field is never required.
#pragma once

#include "matrix/model/machine.hpp"
#include "probe/snapshot/json_fields.hpp"

namespace cudacompat {

// Raise it when a field changes its meaning or goes. A reader ignores fields that it does not know.
constexpr int snapshot_format = 1;

template <typename Each>
void fields(Machine& machine, Each&& each) {
  each("hosts", machine.hosts);
  each("os", machine.os, required_field);
  each("processor", machine.processor);
  each("driver", machine.driver, required_field);
  each("gpus", machine.gpus, required_field);
  each("jit", machine.jit, required_field);
  each("evidence", machine.evidence, required_field);
}

template <typename Each>
void fields(Driver& driver, Each&& each) {
  each("version", driver.version, required_field);
  each("cuda", driver.cuda, required_field);
}

template <typename Each>
void fields(Gpu& gpu, Each&& each) {
  each("name", gpu.name);
  each("cc", gpu.capability, required_field);
}

template <typename Each>
void fields(JitSettings& jit, Each&& each) {
  each("forced_by", jit.forced_by, required_field);
  each("disabled_by", jit.disabled_by, required_field);
}

template <typename Each>
void fields(Evidence& evidence, Each&& each) {
  each("answer", evidence.answer, required_field);
  each("library", evidence.library, required_field);
  each("installed_libraries", evidence.installed_libraries, required_field);
  each("kernel_module", evidence.kernel_module, required_field);
  each("open_kernel_module", evidence.open_kernel_module);
  each("boards", evidence.boards, required_field);
  each("nodes", evidence.nodes, required_field);
  each("platform", evidence.platform, required_field);
  each("in_container", evidence.in_container, required_field);
  each("secure_boot", evidence.secure_boot);
  each("was_suspended", evidence.was_suspended);
  each("process_bits", evidence.process_bits);
  each("visible_devices", evidence.visible_devices, required_field);
  each("hidden_gpus", evidence.hidden_gpus, required_field);
  each("managed_gpus", evidence.managed_gpus, required_field);
  each("integrated_gpu", evidence.integrated_gpu, required_field);
  each("failed_query", evidence.failed_query);
}

template <typename Each>
void fields(FailedQuery& query, Each&& each) {
  each("cause", query.cause);
  each("printed", query.printed);
}

template <typename Each>
void fields(DriverAnswer& answer, Each&& each) {
  each("library", answer.library);
  each("load_error", answer.load_error);
  each("cuda", answer.cuda, required_field);
  each("failed_call", answer.failed_call);
  each("error", answer.error, required_field);
  each("failure", answer.failure, required_field);
  each("gpus", answer.gpus, required_field);
}

template <typename Each>
void fields(SeenGpu& gpu, Each&& each) {
  each("name", gpu.name);
  each("cc", gpu.capability, required_field);
  each("mode", gpu.mode, required_field);
  each("mig", gpu.mig_enabled);
}

template <typename Each>
void fields(DriverLibrary& library, Each&& each) {
  each("folder", library.folder);
  each("file", library.file, required_field);
  each("version", library.version, required_field);
  each("found_through", library.found_through);
  each("config_file", library.config_file);
  each("forward_compatibility", library.forward_compatibility, required_field);
  each("lacks_ptx_compiler", library.lacks_ptx_compiler, required_field);
}

template <typename Each>
void fields(Board& board, Each&& each) {
  each("address", board.address);
  each("device_id", board.device_id, required_field);
  each("name", board.name);
  each("kernel_driver", board.kernel_driver, required_field);
  each("problem", board.problem);
}

template <typename Each>
void fields(DeviceNode& node, Each&& each) {
  each("path", node.path, required_field);
  each("access", node.access, required_field);
  each("group", node.group);
  each("mode", node.mode);
}

constexpr Words<2> words_for(Os) { return {"linux", "windows"}; }
constexpr Words<3> words_for(Platform) { return {"ordinary", "wsl", "jetson"}; }
constexpr Words<4> words_for(ComputeMode) { return {"shared", "exclusive", "taken", "prohibited"}; }
constexpr Words<4> words_for(NodeAccess) { return {"allowed", "denied", "blocked", "failed"}; }
constexpr Words<6> words_for(FailedQuery::Cause) {
  return {"other", "versions-differ", "no-driver", "no-devices", "field-unknown", "unreachable"};
}
constexpr Words<4> words_for(FoundThrough) {
  return {"system-folder", "library-path", "preload", "loader-config"};
}

}  // namespace cudacompat
