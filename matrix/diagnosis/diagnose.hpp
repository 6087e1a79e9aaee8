// Decides from the evidence whether CUDA is usable on a machine, and if not, why.
#pragma once

#include <vector>

#include "matrix/model/machine.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

enum class MachineState {
  usable,
  absent,  // no GPU for this process, which is normal on a build machine
  broken,  // a GPU is there and CUDA does not start
};

// One value for each message.
enum class MachineFault {
  // No GPU is there for this process.
  no_gpu,
  hidden_by_variable,
  container_without_gpu,
  job_without_gpu,
  mig_without_instance,
  all_gpus_taken,
  all_gpus_prohibited,
  some_gpus_unavailable,
  // The wrong driver library was loaded, or none.
  stub_hides_gpu,
  stub_without_gpu,
  no_32bit_library,
  library_off_the_path,
  library_not_in_container,
  library_not_installed,
  wsl_container_incomplete,
  compat_library_unsupported,
  library_shadowed,
  module_differs_from_library,
  no_ptx_compiler,
  // The kernel's half of the driver.
  fabric_not_ready,
  held_for_virtual_machine,
  held_by_open_driver,
  driver_predates_gpu,
  driver_is_for_other_gpus,
  driver_not_installed,
  module_not_loaded,
  node_denied,
  node_blocked,
  nodes_missing,
  uvm_missing,
  uvm_refuses,
  uvm_after_suspend,
  // A CSV file has an error in place of the node's rows.
  query_found_mismatch,
  query_found_no_driver,
  query_found_no_devices,
  query_has_unknown_field,
  query_did_not_arrive,
  query_failed,
  // The evidence does not show why.
  driver_misbehaved,
  undecided,
};

struct MachineProblem {
  MachineFault fault;
  FindingCode code;
  Severity severity;  // final
};

struct Diagnosis {
  MachineState state = MachineState::usable;
  std::vector<MachineProblem> problems;  // unless usable, the first is the root cause
};

// A machine without evidence is usable. An absence is a note, or an error with `require_gpu`.
Diagnosis diagnose(const Machine& machine, bool require_gpu);

// Whether the driver would end any program whose PTX it had to compile.
bool lacks_ptx_compiler(const Machine& machine);

}  // namespace cudacompat
