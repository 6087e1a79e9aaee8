// How the results of a GPU job come back through the launcher.
#pragma once

#include "probe/launch/gpu_job.hpp"
#include "probe/launch/json_text.hpp"
#include "probe/snapshot/fields.hpp"

namespace cudacompat {

template <typename Each>
void fields(GpuResults& results, Each&& each) {
  each("machine", results.machine, required_field);
  each("is_local", results.machine.is_local);
  each("processor", results.machine.processor);
  each("driver_exports", results.machine.driver_exports);
  each("usable", results.usable);
  each("probes", results.probes);
  each("opengl", results.opengl);
  each("loaded", results.loaded);
}

template <typename Each>
void fields(ProbeOutput& output, Each&& each) {
  each("driver_cuda", output.driver_cuda);
  each("start_error", output.start_error);
  each("launches", output.kernel.launches);
  each("failure", output.kernel.failure);
  each("possible", output.kernel.possible);
}

template <typename Each>
void fields(Launch& launch, Each&& each) {
  each("device", launch.device);
  each("error", launch.error);
  each("cuda_arch", launch.cuda_arch);
  each("result_correct", launch.result_correct);
}

template <typename Each>
void fields(GlTrial& trial, Each&& each) {
  each("api", trial.api);
  each("why_no_context", trial.why_no_context);
  each("vendor", trial.vendor);
  each("renderer", trial.renderer);
  each("registered", trial.registered);
  each("failure", trial.failure);
}

template <typename Each>
void fields(LoadedContainer& container, Each&& each) {
  each("file", container.file);
  each("offset", container.offset);
  each("replies", container.replies);
}

template <typename Each>
void fields(DriverReply& reply, Each&& each) {
  each("gpu", reply.gpu);
  each("error", reply.error);
}

}  // namespace cudacompat
