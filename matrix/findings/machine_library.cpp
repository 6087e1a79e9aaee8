// Messages for a process that loaded the wrong driver library, or none.
#include "matrix/findings/machine_facts.hpp"
#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

std::vector<std::string> load_the_right_library(const ObservedMachine& seen) {
  const DriverLibrary& library = *seen.evidence.library;
  const DriverLibrary* better = seen.better_library();
  const bool path_would_win = library.found_through != FoundThrough::preload;
  return {stop_loading(library), better != nullptr && path_would_win ? start_loading(*better) : ""};
}

MachineMessage stub_loaded(const ObservedMachine& seen, const char* consequence) {
  return {"the toolkit's stub library was loaded in place of a driver",
          concat("The stub exists only to link against, and every call to it fails. ", consequence),
          load_the_right_library(seen)};
}

MachineMessage no_32bit_library(Os os) {
  return {"the 32-bit CUDA driver library is missing or unusable",
          "A driver runs the GPU, but a 32-bit program needs a library of its own. The driver is "
          "not too old, whatever the error says.",
          {"use a 64-bit build of the program",
           os == Os::windows ? "reinstall the driver"
                             : "install the driver's 32-bit libraries, in the same version"}};
}

MachineMessage library_off_the_path(const DriverLibrary& library) {
  return {"the loader does not find the driver's library",
          concat("It is installed as ", library.file, ", but the loader does not look there or ",
                 "its cache is out of date. Programs report error 35."),
          {start_loading(library),
           concat("echo ", shell_quoted(library.folder),
                  " | sudo tee /etc/ld.so.conf.d/libcuda.conf && sudo ldconfig")}};
}

std::string install_library_package(const ObservedMachine& seen) {
  const auto& kernel = seen.evidence.kernel_module;
  if (!kernel || !seen.on_ordinary_linux()) return "";
  return concat("install libcuda ", *kernel, ": the package libcuda1 on Debian, ",
                "libnvidia-compute-", kernel->branch(), " on Ubuntu");
}

std::string why_shadowing_fails(const ObservedMachine& seen) {
  if (seen.on_wsl()) {
    return "WSL takes its CUDA library from the Windows driver, in /usr/lib/wsl/lib. A Linux "
           "driver or compatibility package installed in here hides that one, and cannot work.";
  }
  const DriverLibrary& library = *seen.evidence.library;
  if (!library.forward_compatibility) {
    return "The library must have the kernel module's version. One that has it is installed, but "
           "the loader finds this other copy first.";
  }
  const bool is_behind =
      seen.versions_differ() && is_older(*library.version, *seen.evidence.kernel_module);
  return concat("This is a forward-compatibility library (cuda-compat), and ",
                is_behind ? "it is older than the kernel module, so it is not even needed"
                          : "it does not work with this kernel module",
                ". It hides the driver's own library. Programs report error 803 or 35.");
}

MachineMessage module_differs_from_library(const ObservedMachine& seen) {
  const DriverLibrary& library = *seen.evidence.library;
  return {"the driver's library and its kernel module have different versions",
          "The two must be the same. Most often the driver was upgraded and the old module is "
          "still loaded; or the library is a stray copy, such as one built into a container image.",
          {library.found_through != FoundThrough::system_folder ? stop_loading(library) : "",
           seen.evidence.in_container ? "restart the container, or else reboot its host" : "reboot",
           concat("if that does not help, ", install_driver(seen))}};
}

MachineMessage no_ptx_compiler(const DriverLibrary& library) {
  return {
      "the forward-compatibility library lacks its PTX compiler",
      "Machine code runs, but a program that needs PTX compiled can end with no message at all.",
      {concat("install the whole cuda-compat package, with libnvidia-ptxjitcompiler.so.",
              *library.version, ", in ", library.folder),
       stop_loading(library)},
      {{"library", describe_library(library)}}};
}

}  // namespace

Finding no_32bit_driver(Os os, Severity severity) {
  return finding_of(FindingCode::no_32bit, severity, no_32bit_library(os));
}

std::optional<MachineMessage> library_message(MachineFault fault, const ObservedMachine& seen) {
  switch (fault) {
    case MachineFault::stub_hides_gpu:
      return stub_loaded(seen, "It must not be on the library path when a program runs.");
    case MachineFault::stub_without_gpu:
      return stub_loaded(seen,
                         "No GPU can be reached from here either, which is normal for a build.");
    case MachineFault::no_32bit_library:
      return no_32bit_library(seen.machine.os);
    case MachineFault::library_off_the_path:
      return library_off_the_path(*seen.better_library());
    case MachineFault::library_not_in_container:
      return {{"this container has the GPU's device nodes but not the driver's library",
               "The library must come from the host, and NVIDIA's container runtime mounts it. "
               "Programs report error 35, although the host's driver is not too old.",
               {give_container_a_gpu(seen)}}};
    case MachineFault::library_not_installed:
      return {{"the driver's CUDA library is missing or damaged",
               "The kernel's half of the driver is there, but not the library that programs load. "
               "They report error 35, as they do for an old driver.",
               {install_library_package(seen), install_driver(seen)}}};
    case MachineFault::wsl_container_incomplete:
      return {{"this container was given only a part of the Windows driver",
               "From driver 555 on, CUDA under WSL needs libnvdxgdmal.so.1, which an older "
               "container toolkit does not mount. Programs report error 500.",
               {"update Docker Desktop to 4.31 or newer",
                "with Docker inside WSL, update nvidia-container-toolkit to 1.14.4 or newer"}}};
    case MachineFault::compat_library_unsupported:
      return {{"a forward-compatibility library is in use, and this GPU does not support that",
               "Such a library (cuda-compat, part of NVIDIA's container images) runs newer CUDA on "
               "an older kernel module, but only on data-centre GPUs, a few RTX boards and Jetson; "
               "not on GeForce.",
               load_the_right_library(seen)}};
    case MachineFault::library_shadowed:
      return {{"the wrong copy of the driver's library was loaded", why_shadowing_fails(seen),
               load_the_right_library(seen)}};
    case MachineFault::module_differs_from_library:
      return module_differs_from_library(seen);
    case MachineFault::no_ptx_compiler:
      return no_ptx_compiler(*seen.evidence.library);
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
