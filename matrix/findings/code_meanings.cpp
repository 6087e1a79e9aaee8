#include "matrix/findings/code_meanings.hpp"

namespace cudacompat {
namespace {

const std::vector<ErrorMeaning>& error_meanings() {
  using C = FindingCode;
  static const std::vector<ErrorMeaning> all = {
      {1, "An argument is out of range; mixed toolkits can corrupt one.", {C::toolkit_mixed}},
      {2, "Memory ran out; at start-up, that can be a limit on address space.", {C::gpu_busy}},
      {3,
       "CUDA did not start, or is used after fork() or before cuInit.",
       {C::driver_too_old, C::driver_failed}},
      {4, "CUDA was called while the process ended, as from a static destructor.", {}},
      {13,
       "A device variable was not found, which a missing architecture can cause.",
       {C::arch_not_covered}},
      {34, "The library that was loaded is no driver.", {C::stub_driver}},
      {35,
       "The runtime found no driver that is new enough, or no driver at all.",
       {C::driver_too_old, C::no_driver, C::no_gpu, C::gpu_hidden, C::driver_mismatch,
        C::stub_driver, C::no_32bit}},
      {36,
       "The toolkit is newer than the driver, which lacks this one call.",
       {C::call_too_new, C::driver_too_old}},
      {46, "The GPU takes no further process.", {C::gpu_busy}},
      {98,
       "The kernel does not exist, or was not built for this GPU.",
       {C::arch_not_covered, C::partial_coverage, C::empty_image}},
      {100,
       "The driver's library found no GPU that it may use.",
       {C::gpu_hidden, C::no_gpu, C::no_driver, C::other_kernel_driver, C::device_access}},
      {101,
       "There is no GPU of that number, or CUDA_VISIBLE_DEVICES repeats one. Drivers before CUDA "
       "11.7 also say this of a GPU that is taken.",
       {C::gpu_hidden, C::gpu_busy}},
      {102, "The virtual GPU has no licence.", {C::driver_failed}},
      {200, "The driver cannot read the device code.", {C::compression_too_new, C::load_failed}},
      {201, "The thread has no current context, or the context was destroyed.", {}},
      {205, "A graphics buffer could not be mapped.", {C::gl_interop}},
      {209,
       "The program has no kernel image that runs on this GPU.",
       {C::arch_not_covered, C::partial_coverage, C::arch_list_ignored}},
      {214, "The GPU's memory had an error that ECC could not correct.", {C::driver_failed}},
      {218,
       "The driver could not compile PTX; old drivers say this of PTX that is too new.",
       {C::ptx_too_new, C::nvrtc_mismatch}},
      {219, "CUDA cannot use the current OpenGL or Direct3D context.", {C::gl_interop}},
      {221,
       "The driver's PTX compiler library is missing, as in an incomplete container.",
       {C::no_driver, C::jit_only}},
      {222,
       "The PTX comes from a toolkit that is newer than the driver.",
       {C::ptx_too_new, C::nvrtc_mismatch}},
      {223, "PTX had to be compiled, and that is switched off.", {C::jit_disabled}},
      {225,
       "The PTX calls cudaDeviceSynchronize on the device, which this GPU cannot do.",
       {C::load_failed}},
      {300, "The device code is invalid, or contradicts its own header.", {C::load_failed}},
      {302,
       "A symbol of a shared library was not found.",
       {C::symbol_missing, C::library_shadowed}},
      {304,
       "A system call failed, as in a sandbox, or when OpenGL runs on another GPU.",
       {C::device_access, C::gl_interop}},
      {500,
       "A kernel or variable was not found; in relocatable code, a missing architecture shows so. "
       "From cuInit in a container under WSL, a part of the driver is missing.",
       {C::arch_not_covered, C::partial_coverage, C::driver_mismatch}},
      {700, "A kernel used an invalid address; compute-sanitizer finds where.", {}},
      {701, "The launch needs more registers or threads than this GPU has for a block.", {}},
      {702, "A kernel ran for longer than the display's watchdog allows.", {}},
      {710, "An assert() failed in a kernel.", {C::kernel_stub}},
      {715, "A kernel ran an instruction that this GPU lacks, or its memory is corrupt.", {}},
      {719, "A kernel failed as it ran; compute-sanitizer finds where.", {C::kernel_stub}},
      {801, "This GPU, driver or system lacks the feature.", {C::driver_too_old}},
      {802, "A service that the GPUs need is not running.", {C::fabric_not_ready}},
      {803,
       "The driver's library and its kernel module are no permitted pair.",
       {C::driver_mismatch}},
      {804,
       "The library is newer than the kernel module, which this GPU does not allow.",
       {C::compat_unsupported, C::driver_mismatch}},
      {805, "The MPS daemon or server cannot be reached.", {C::driver_failed}},
      {919, "The NVLink fabric is not ready for this call.", {C::fabric_not_ready}},
      {999,
       "The driver failed and does not say why.",
       {C::uvm_unavailable, C::device_access, C::driver_failed, C::gl_interop}},
  };
  return all;
}

}  // namespace

const CodeMeaning& meaning_of(FindingCode code) {
  static const CodeMeaning rows[] = {
#define FINDING_CODE(identifier, topic, ...) {__VA_ARGS__},
#include "matrix/model/finding_code.def"
#undef FINDING_CODE
  };
  return rows[static_cast<size_t>(code)];
}

const ErrorMeaning* meaning_of_error(int number) {
  for (const ErrorMeaning& meaning : error_meanings()) {
    if (meaning.number == number) return &meaning;
  }
  return nullptr;
}

}  // namespace cudacompat
