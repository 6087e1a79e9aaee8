#include "matrix/findings/opengl_findings.hpp"

#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

std::string let_container_draw(const ObservedMachine& seen) {
  if (!seen.evidence.in_container) return "";
  return "start the container with -e NVIDIA_DRIVER_CAPABILITIES=all, which adds NVIDIA's OpenGL";
}

std::vector<std::string> move_context_on_windows(const GlTrial& trial) {
  const bool is_software = contains(trial.renderer, "GDI Generic");
  return {is_software ? "run it at the machine's own screen, not over Remote Desktop" : "",
          "in Settings, System, Display, Graphics, set the program to High performance",
          "in the program: extern \"C\" { __declspec(dllexport) DWORD NvOptimusEnablement = 1; }",
          "plug the display into the NVIDIA board"};
}

std::vector<std::string> move_context(const GlTrial& trial, const ObservedMachine& seen) {
  if (seen.on_windows()) return move_context_on_windows(trial);
  if (seen.on_wsl()) {
    return {"run the program in Windows: WSL draws through Mesa, never through NVIDIA's OpenGL",
            "copy the data through host memory"};
  }
  return {let_container_draw(seen),
          trial.api == "GLX"
              ? "export __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia"
              : "export __NV_PRIME_RENDER_OFFLOAD=1 "
                "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/10_nvidia.json",
          "install the driver's OpenGL libraries, which a compute-only or headless driver lacks"};
}

MachineMessage context_elsewhere(const GlTrial& trial, const ObservedMachine& seen) {
  return {concat("OpenGL runs on ", trial.renderer, ", not on NVIDIA's driver"),
          "CUDA shares buffers only with a context of NVIDIA's OpenGL. Plain CUDA is not affected.",
          move_context(trial, seen)};
}

MachineMessage failure_on_nvidia(const ObservedMachine& seen) {
  const auto& library = seen.evidence.library;
  return {"CUDA cannot share a buffer with OpenGL",
          "Plain CUDA starts. The evidence does not show why sharing fails, so the likeliest fix "
          "comes first.",
          {library && library->forward_compatibility
               ? "use the driver's own CUDA library, not the forward-compatibility one"
               : "",
           seen.evidence.visible_devices ? "add the GPU that draws to CUDA_VISIBLE_DEVICES" : "",
           "reboot, since an update can leave OpenGL and CUDA from different drivers",
           "install another build of the driver"}};
}

MachineMessage no_context(const GlTrial& trial, const ObservedMachine& seen) {
  return {"no OpenGL context could be made, so sharing with CUDA was not tried",
          "",
          {let_container_draw(seen),
           seen.on_windows() ? "run it in a desktop session, with NVIDIA's display driver"
                             : "install libegl1 and the driver's OpenGL libraries"},
          {{"reason", trial.why_no_context}}};
}

MachineMessage failed_sharing(const GlTrial& trial, const ObservedMachine& seen) {
  const bool is_elsewhere = !trial.vendor.empty() && !starts_with(trial.vendor, "NVIDIA");
  MachineMessage message = is_elsewhere ? context_elsewhere(trial, seen) : failure_on_nvidia(seen);
  message.facts = {{"error", trial.failure}};
  if (trial.api.empty()) return message;
  message.facts.push_back({"OpenGL vendor", trial.vendor});
  message.facts.push_back({"OpenGL renderer", concat(trial.renderer, ", through ", trial.api)});
  return message;
}

}  // namespace

Report opengl_report(const GlTrial& trial, const Machine& machine, bool require_gpu) {
  const ObservedMachine seen{machine};
  Report report;
  report.judged = trial.registered || !trial.failure.empty();
  if (!report.judged) {
    const Severity severity = require_gpu ? Severity::error : Severity::warning;
    report.findings = {finding_of(FindingCode::gl_interop, severity, no_context(trial, seen))};
  } else if (!trial.failure.empty()) {
    report.findings = {
        finding_of(FindingCode::gl_interop, Severity::error, failed_sharing(trial, seen))};
  } else {
    report.summary.push_back(concat("CUDA shares buffers with OpenGL on ", trial.renderer, " (",
                                    trial.vendor, ", ", trial.api, ")."));
  }
  return report;
}

}  // namespace cudacompat
