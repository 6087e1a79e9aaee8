// What the files that word a machine's faults share: the form of a message, and common repairs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/diagnosis/diagnose.hpp"
#include "matrix/diagnosis/observed_machine.hpp"

namespace cudacompat {

struct MachineMessage {
  std::string headline;
  std::string explanation;
  std::vector<std::string> fixes;  // empty ones are left out
  std::vector<Fact> facts;
};

Finding finding_of(FindingCode code, Severity severity, MachineMessage message);

// Each words one group of MachineFault, and gives nothing for the others.
std::optional<MachineMessage> absence_message(MachineFault fault, const ObservedMachine& seen);
std::optional<MachineMessage> library_message(MachineFault fault, const ObservedMachine& seen);
std::optional<MachineMessage> kernel_message(MachineFault fault, const ObservedMachine& seen);
std::optional<MachineMessage> failure_message(MachineFault fault, const ObservedMachine& seen);

// Names only drivers that the machine's GPUs can have.
std::string install_driver(const ObservedMachine& seen);
// " (branch R470, the last for this GPU)", or the first driver; empty if neither is known.
std::string drivers_for_gpus(const Machine& machine);
// Empty unless the GPUs need one of the two kinds of kernel module and may have the other.
std::string change_kind_of_module(const ObservedMachine& seen);
// Takes the library off the path on which the loader found it.
std::string stop_loading(const DriverLibrary& library);
std::string start_loading(const DriverLibrary& library);
std::string give_container_a_gpu(const ObservedMachine& seen);
std::string unset_visible_devices(const ObservedMachine& seen);
std::string reload_uvm_module();

}  // namespace cudacompat
