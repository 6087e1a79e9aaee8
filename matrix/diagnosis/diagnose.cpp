#include "matrix/diagnosis/diagnose.hpp"

#include <algorithm>

#include "matrix/diagnosis/observed_machine.hpp"
#include "matrix/diagnosis/visible_devices.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

using C = FindingCode;
using Fault = MachineFault;
using Problem = std::optional<MachineProblem>;

MachineProblem normal(Fault fault, FindingCode code) { return {fault, code, Severity::note}; }
MachineProblem failure(Fault fault, FindingCode code) { return {fault, code, Severity::error}; }

template <typename Items, typename Test>
size_t count_where(const Items& items, Test test) {
  return static_cast<size_t>(std::count_if(items.begin(), items.end(), test));
}

template <typename Test>
bool holds_for_every_gpu(const Machine& machine, Test test) {
  return !machine.gpus.empty() && std::all_of(machine.gpus.begin(), machine.gpus.end(), test);
}

MachineProblem failed_query(FailedQuery::Cause cause) {
  switch (cause) {
    case FailedQuery::Cause::versions_differ:
      return failure(Fault::query_found_mismatch, C::driver_mismatch);
    case FailedQuery::Cause::no_driver:
      return failure(Fault::query_found_no_driver, C::no_driver);
    case FailedQuery::Cause::no_devices:
      return failure(Fault::query_found_no_devices, C::query_failed);
    case FailedQuery::Cause::field_unknown:
      return failure(Fault::query_has_unknown_field, C::query_failed);
    case FailedQuery::Cause::unreachable:
      return failure(Fault::query_did_not_arrive, C::query_failed);
    case FailedQuery::Cause::other:
      break;
  }
  return failure(Fault::query_failed, C::query_failed);
}

Problem settled_by_answer(const ObservedMachine& seen) {
  if (seen.evidence.failed_query) return failed_query(seen.evidence.failed_query->cause);
  if (!seen.answer.failure.empty()) return failure(Fault::driver_misbehaved, C::driver_failed);
  const int error = seen.answer.error;
  // Old stubs have no error number of their own.
  if (seen.library_loaded() &&
      (error == cuda_error::stub_library || contains(seen.evidence.library->file, "/stubs/"))) {
    return seen.gpu_exists() && !seen.in_container_without_gpu()
               ? failure(Fault::stub_hides_gpu, C::stub_driver)
               : normal(Fault::stub_without_gpu, C::stub_driver);
  }
  if (error == cuda_error::system_not_ready)
    return failure(Fault::fabric_not_ready, C::fabric_not_ready);
  if (error == cuda_error::device_unavailable) return normal(Fault::all_gpus_taken, C::gpu_busy);
  if (error == cuda_error::not_found && seen.on_wsl() && seen.evidence.in_container)
    return failure(Fault::wsl_container_incomplete, C::driver_mismatch);
  return std::nullopt;
}

// Where nothing shows that the variable is the cause, a broken driver comes first.
Problem hidden_by_variable(const ObservedMachine& seen) {
  const auto& value = seen.evidence.visible_devices;
  if (!value || !seen.found_no_device()) return std::nullopt;
  const bool is_normal = hides_on_purpose(*value) || !seen.gpu_exists();
  const bool is_shown = !seen.evidence.hidden_gpus.empty() ||
                        (is_normal && fault_in_visible_devices(*value, seen.gpu_count()));
  if (!is_shown) return std::nullopt;
  return (is_normal ? normal : failure)(Fault::hidden_by_variable, C::gpu_hidden);
}

Problem no_gpu_for_process(const ObservedMachine& seen) {
  if (!seen.gpu_exists()) {
    // Any error but "no device" means that the library reached something.
    if (seen.library_loaded() && seen.answer.error != cuda_error::no_device) return std::nullopt;
    return normal(Fault::no_gpu, C::no_gpu);
  }
  // The host's boards and kernel module show through, and its libraries may fail against them.
  if (seen.in_container_without_gpu()) return normal(Fault::container_without_gpu, C::gpu_hidden);
  const DeviceNode* control = seen.node("/dev/nvidiactl");
  const bool a_gpu_is_unblocked = count_where(seen.evidence.nodes, [](const DeviceNode& node) {
    return is_gpu_node(node) && node.access != NodeAccess::blocked;
  });
  if (control && control->access == NodeAccess::allowed && seen.has_gpu_node() &&
      !a_gpu_is_unblocked) {
    return normal(Fault::job_without_gpu, C::gpu_hidden);
  }
  return std::nullopt;
}

Problem board_not_driven(const ObservedMachine& seen) {
  const Machine& machine = seen.machine;
  if (const Board* held = seen.board_held_by_another_driver()) {
    const std::string& driver = held->kernel_driver;
    const bool is_lent = contains(driver, "vfio") || driver == "pci-stub" || driver == "pciback";
    return failure(is_lent ? Fault::held_for_virtual_machine : Fault::held_by_open_driver,
                   C::other_kernel_driver);
  }
  const auto is_too_new = [&](const Gpu& gpu) { return driver_predates(machine.driver, gpu); };
  if (seen.answer.error == cuda_error::no_device && !seen.evidence.boards.empty() &&
      holds_for_every_gpu(machine, is_too_new)) {
    return failure(Fault::driver_predates_gpu, C::driver_too_old);
  }
  if (!seen.nvidia_drives_no_board()) return std::nullopt;
  if (seen.evidence.kernel_module) return failure(Fault::driver_is_for_other_gpus, C::no_driver);
  if (!seen.library_loaded()) return failure(Fault::driver_not_installed, C::no_driver);
  const bool is_refused = seen.on_windows() || holds_for_every_gpu(machine, [&](const Gpu& gpu) {
                            return driver_has_dropped(machine.driver, gpu, machine.os);
                          });
  return failure(is_refused ? Fault::driver_is_for_other_gpus : Fault::module_not_loaded,
                 C::no_driver);
}

Problem missing_library(const ObservedMachine& seen) {
  if (seen.library_loaded()) return std::nullopt;
  if (seen.evidence.process_bits == 32) return failure(Fault::no_32bit_library, C::no_32bit);
  if (seen.better_library() && seen.answer.load_error.empty())
    return failure(Fault::library_off_the_path, C::no_driver);
  return seen.evidence.in_container ? failure(Fault::library_not_in_container, C::gpu_hidden)
                                    : failure(Fault::library_not_installed, C::no_driver);
}

Problem wrong_library(const ObservedMachine& seen) {
  // A forward-compatibility library differs from the kernel module on purpose.
  const bool is_compat = seen.evidence.library->forward_compatibility;
  const bool is_stale = seen.versions_differ() && !is_compat;
  // The driver's own library gives 804 too, after an upgrade and before the reboot.
  if (seen.answer.error == cuda_error::compat_not_supported && !is_stale)
    return failure(Fault::compat_library_unsupported, C::compat_unsupported);
  const bool has_better = seen.better_library() != nullptr;
  if (!seen.driver_reports_mismatch() && !(seen.on_wsl() ? has_better : is_stale))
    return std::nullopt;
  const bool hides_another = !seen.on_windows() && (is_compat || has_better);
  return failure(hides_another ? Fault::library_shadowed : Fault::module_differs_from_library,
                 C::driver_mismatch);
}

Problem node_not_accessible(const ObservedMachine& seen) {
  if (const DeviceNode* node = seen.refused_node()) {
    return failure(node->access == NodeAccess::denied ? Fault::node_denied : Fault::node_blocked,
                   C::device_access);
  }
  if (!seen.on_ordinary_linux() || !seen.evidence.kernel_module) return std::nullopt;
  if (seen.node("/dev/nvidiactl") && seen.has_gpu_node()) return std::nullopt;
  return failure(Fault::nodes_missing, C::device_access);
}

Problem hidden_by_setting(const ObservedMachine& seen) {
  if (!seen.found_no_device()) return std::nullopt;
  if (!seen.gpus_in_mig_mode().empty()) return failure(Fault::mig_without_instance, C::gpu_hidden);
  const auto& value = seen.evidence.visible_devices;
  const auto fault = value ? fault_in_visible_devices(*value, seen.gpu_count()) : std::nullopt;
  // Nothing here knows the GPUs' UUIDs.
  if (!fault || fault->kind == VisibleDevicesFault::unknown_uuid) return std::nullopt;
  return failure(Fault::hidden_by_variable, C::gpu_hidden);
}

Problem uvm_unavailable(const ObservedMachine& seen) {
  if (!seen.on_ordinary_linux() || !seen.has_gpu_node()) return std::nullopt;
  const DeviceNode* uvm = seen.node("/dev/nvidia-uvm");
  if (!uvm && seen.answer.error != cuda_error::no_device)
    return failure(Fault::uvm_missing, C::uvm_unavailable);
  if (uvm && uvm->access == NodeAccess::failed)
    return failure(Fault::uvm_refuses, C::uvm_unavailable);
  if (seen.answer.error == cuda_error::unknown && seen.evidence.was_suspended)
    return failure(Fault::uvm_after_suspend, C::uvm_unavailable);
  return std::nullopt;
}

// First what the driver's own answer settles, then what hides a GPU, then what is broken from the
// hardware upwards, so that the first that applies is the root.
MachineProblem root_cause(const ObservedMachine& seen) {
  for (const auto cause :
       {settled_by_answer, hidden_by_variable, no_gpu_for_process, board_not_driven,
        missing_library, wrong_library, node_not_accessible, hidden_by_setting, uvm_unavailable}) {
    if (const Problem problem = cause(seen)) return *problem;
  }
  return failure(Fault::undecided, C::driver_failed);
}

Problem unavailable_gpus(const std::vector<SeenGpu>& gpus) {
  const size_t count = count_where(gpus, is_unavailable);
  if (count == 0) return std::nullopt;
  if (count < gpus.size()) return {{Fault::some_gpus_unavailable, C::gpu_busy, Severity::warning}};
  const bool one_will_be_free =
      count_where(gpus, [](const SeenGpu& gpu) { return gpu.mode == ComputeMode::taken; }) > 0;
  return one_will_be_free ? normal(Fault::all_gpus_taken, C::gpu_busy)
                          : failure(Fault::all_gpus_prohibited, C::gpu_busy);
}

}  // namespace

Diagnosis diagnose(const Machine& machine, bool require_gpu) {
  if (!machine.evidence) return {};
  const ObservedMachine seen{machine};
  const Problem problem =
      seen.answer.started() ? unavailable_gpus(seen.answer.gpus) : root_cause(seen);
  if (problem && problem->severity != Severity::warning) {
    return {problem->severity == Severity::note ? MachineState::absent : MachineState::broken,
            {require_gpu ? failure(problem->fault, problem->code) : *problem}};
  }
  Diagnosis diagnosis;
  if (problem) diagnosis.problems.push_back(*problem);
  if (lacks_ptx_compiler(machine))
    diagnosis.problems.push_back({Fault::no_ptx_compiler, C::driver_mismatch, Severity::warning});
  return diagnosis;
}

bool lacks_ptx_compiler(const Machine& machine) {
  return machine.evidence && ObservedMachine{machine}.versions_differ() &&
         machine.evidence->library->lacks_ptx_compiler;
}

}  // namespace cudacompat
