// Messages for faults in the kernel's half of the driver: its modules and its device nodes.
#include "matrix/findings/machine_facts.hpp"
#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

MachineMessage fabric_not_ready(const std::optional<DriverVersion>& version) {
  return {"the NVLink fabric is not ready",
          "GPUs that are joined by NVSwitch wait for NVIDIA Fabric Manager, which runs on the host "
          "and refuses to start unless it has exactly the driver's version.",
          {"sudo systemctl enable --now nvidia-fabricmanager",
           concat("if it does not start, install Fabric Manager ",
                  version ? version->text : "in the driver's version")}};
}

MachineMessage held_for_virtual_machine(const std::string& driver) {
  return {concat("the GPU is held by ", driver, " for a virtual machine"),
          "While it is passed through, the host cannot use it.",
          {"run CUDA inside the virtual machine",
           concat("take the GPU out of the settings for ", driver,
                  " in /etc/modprobe.d and on the kernel command line, then reboot")}};
}

// nouveau and its successor nova each take the board when the other is kept away.
MachineMessage held_by_open_driver(const ObservedMachine& seen, const std::string& driver) {
  const bool is_listed = driver == "nouveau" || starts_with(lowercase(driver), "nova");
  return {concat("the GPU is held by the kernel driver ", driver, ", which has no CUDA"),
          concat("NVIDIA's module cannot have the board while another driver holds it.",
                 seen.library_loaded() ? "" : " NVIDIA's driver is not installed either."),
          {seen.library_loaded() ? "" : install_driver(seen),
           concat("blacklist it: add module_blacklist=", is_listed ? "" : driver + ',',
                  "nouveau,nova_core,nova_drm to the kernel command line, then reboot")}};
}

MachineMessage module_not_loaded(const ObservedMachine& seen) {
  const bool secure_boot = seen.evidence.secure_boot;
  return {
      "the driver's kernel module is not loaded",
      concat("The library is installed, but it needs the nvidia module. After a kernel upgrade "
             "the module must be built again.",
             secure_boot ? " Secure Boot is on, and refuses an unsigned one." : ""),
      {"sudo modprobe nvidia",
       secure_boot ? "if its key is rejected, enrol the key with sudo mokutil --import, then reboot"
                   : "",
       "if it is not found, install this kernel's headers, then: sudo dkms autoinstall",
       change_kind_of_module(seen), install_driver(seen)}};
}

MachineMessage node_denied(const DeviceNode& node, bool in_container) {
  const bool group_may_use_it = (node.mode & 060) == 060 && node.group != "root";
  const std::string join_group =
      in_container
          ? concat("start the container with --group-add ", shell_quoted(node.group))
          : concat("sudo usermod -aG ", shell_quoted(node.group), " \"$USER\", then log in again");
  return {concat("this user may not open ", node.path),
          "CUDA must read and write the GPU's device nodes.",
          {group_may_use_it ? join_group : "", "sudo chmod a+rw " + shell_quoted(node.path)},
          {{"device", describe_node(node)}}};
}

MachineMessage node_blocked(const DeviceNode& node, bool in_container) {
  return {
      concat("the system blocks access to ", node.path),
      "The file's mode allows it, so a control group or a security module such as SELinux "
      "refuses. A running container can lose its devices when systemd reloads.",
      {in_container ? concat("restart the container; if it recurs, add --device ", node.path)
                    : concat("allow ", node.path, " in the device rules of this service or job"),
       "look for a denial in: sudo dmesg | grep -i denied"},
      {{"device", describe_node(node)}}};
}

MachineMessage uvm_broken(const char* headline, const char* sign) {
  return {headline,
          concat(sign, " The module breaks when a program holds GPU memory during a suspend."),
          {reload_uvm_module(), "reboot"}};
}

}  // namespace

std::optional<MachineMessage> kernel_message(MachineFault fault, const ObservedMachine& seen) {
  const bool in_container = seen.evidence.in_container;
  switch (fault) {
    case MachineFault::fabric_not_ready:
      return fabric_not_ready(seen.machine.driver.version);
    case MachineFault::held_for_virtual_machine:
      return held_for_virtual_machine(seen.board_held_by_another_driver()->kernel_driver);
    case MachineFault::held_by_open_driver:
      return held_by_open_driver(seen, seen.board_held_by_another_driver()->kernel_driver);
    case MachineFault::driver_predates_gpu:
      return {{"the driver is older than the GPU",
               "It does not know the board, and so reports that there is no device.",
               {install_driver(seen)}}};
    case MachineFault::driver_is_for_other_gpus:
      return {{"the installed driver does not drive this GPU",
               concat("A driver refuses a board that is newer than itself, or one that it has "
                      "dropped.",
                      seen.on_windows() ? "" : " The reason is in: sudo dmesg | grep NVRM"),
               {install_driver(seen), change_kind_of_module(seen)}}};
    case MachineFault::driver_not_installed:
      return {{"this machine has an NVIDIA GPU but no driver for it",
               "The board is on the PCI bus, and NVIDIA's driver is not installed for it. "
               "Programs report error 35, as they do for an old driver.",
               {install_driver(seen)}}};
    case MachineFault::module_not_loaded:
      return module_not_loaded(seen);
    case MachineFault::node_denied:
      return node_denied(*seen.refused_node(), in_container);
    case MachineFault::node_blocked:
      return node_blocked(*seen.refused_node(), in_container);
    case MachineFault::nodes_missing:
      return {{"the GPU's device nodes are missing",
               "The kernel module is loaded, but /dev/nvidiactl or /dev/nvidia0 does not exist, "
               "and this process could not create it.",
               {in_container ? give_container_a_gpu(seen) : "sudo nvidia-modprobe -c 0 -u"}}};
    case MachineFault::uvm_missing:
      return {{"/dev/nvidia-uvm is missing",
               "CUDA needs the nvidia_uvm module and its device nodes; nvidia-smi works without "
               "them.",
               {concat("sudo nvidia-modprobe -c 0 -u",
                       in_container ? " on the host, then start the container again with --device "
                                      "/dev/nvidia-uvm --device /dev/nvidia-uvm-tools"
                                    : "")}}};
    case MachineFault::uvm_refuses:
      return uvm_broken("the nvidia_uvm module does not answer",
                        "/dev/nvidia-uvm exists, but opening it fails.");
    case MachineFault::uvm_after_suspend:
      return uvm_broken(
          "the nvidia_uvm module has most likely not survived a suspend",
          "The machine has been suspended since it started, and nothing else is amiss.");
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
