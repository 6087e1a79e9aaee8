#include "matrix/rules/needs.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/rules/driver_rules.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/tables/api_calls.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/libraries.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// Host code needs room too, and the warning must come before the link breaks.
constexpr std::uint64_t link_size_to_warn_at = largest_link / 10 * 9;

// These GPUs are sold only beside an Arm processor.
bool comes_with_arm(const Gpu& gpu) {
  for (const char* word : {"Jetson", "GH200", "GB200", "GB300", "GB10"}) {
    if (contains(gpu.name, word)) return true;
  }
  return false;
}

bool processor_runs(const std::string& machine, const std::string& code) {
  return machine.empty() || code.empty() || machine == code ||
         (machine == "x86_64" && code == "i686");
}

Severity severity_of(const MissingLibrary& library, const Code& code, const TargetGpu& target) {
  const SearchedPlace place = code.needs.place;
  const bool will_run_there =
      place == SearchedPlace::root ||
      (place == SearchedPlace::this_machine && target.gpu != nullptr && target.machine->is_local);
  const NvidiaLibrary* row = find_nvidia_library(library.name);
  // Packages ship plug-ins for TensorRT that they load only if it is installed.
  const bool is_needed =
      code.needs.is_program ||
      (row != nullptr && (row->use != LibraryUse::by_plug_ins || code.package.id.empty()));
  return will_run_there && is_needed ? Severity::error : Severity::warning;
}

void add_missing_libraries(const Code& code, const TargetGpu& target, const Policy& policy,
                           std::vector<Problem>& problems) {
  for (const MissingLibrary& library : code.needs.missing_libraries) {
    const bool is_excused = name_matches(library.name, policy.allow_partial) ||
                            (!code.needs.is_program && !code.package.id.empty() &&
                             is_declared(code, policy.allow_partial));
    problems.push_back({Cause::library_missing,
                        is_excused ? Severity::note : severity_of(library, code, target),
                        is_excused ? Intent::declared : Intent::none,
                        {},
                        nullptr,
                        {library.name}});
  }
}

bool driver_lacks(const std::string& call, Version first, const TargetGpu& target) {
  const auto& exports = target.machine->driver_exports;
  if (exports && target.driver_is_installed) return exports->count(call) == 0;
  return target.driver.cuda && *target.driver.cuda < first;
}

void add_calls(const Needs& needs, const TargetGpu& target, CallNeeds& result) {
  Problem lacking{Cause::driver_lacks_call};
  for (const std::string& call : needs.driver_calls) {
    const Version first = first_cuda_with(call);
    result.cuda_to_start = std::max(result.cuda_to_start, first);
    if (driver_lacks(call, first, target)) lacking.names.push_back(call);
  }
  Problem too_new{Cause::runtime_call_too_new, Severity::warning};
  for (const std::string& call : needs.runtime_calls) {
    const Version first = first_cuda_with(call);
    result.cuda_for_all = std::max(result.cuda_for_all, first);
    if (target.driver.cuda && *target.driver.cuda < first) too_new.names.push_back(call);
  }
  if (!lacking.names.empty()) result.problems.push_back(std::move(lacking));
  if (!too_new.names.empty()) result.problems.push_back(std::move(too_new));
}

void add_nvrtc(const RuntimeCompiler& nvrtc, const TargetGpu& target, bool only_nvrtc,
               CallNeeds& result) {
  const Capability gpu = target.gpu->capability;
  const bool dropped = is_dropped_by(nvrtc.version, gpu);
  const Version newest =
      nvrtc.version_is_lower_bound ? Version{nvrtc.version.major, 9} : nvrtc.version;
  if (dropped || !toolkit_supports(newest, {gpu.number}).value_or(true)) {
    // A program can still ask for an older target's code, which may serve a newer GPU.
    result.problems.push_back(
        {Cause::nvrtc_lacks_target, dropped && only_nvrtc ? Severity::error : Severity::warning});
  }
  // As with nvcc, PTX needs the driver of the same release, and a cubin one of the same major
  // version.
  const Version for_ptx = cuda_reading(ptx_isa_of(nvrtc.version));
  const bool has_only_ptx = nvrtc.asked_for_ptx && !nvrtc.asked_for_cubin;
  const Version least = has_only_ptx ? for_ptx : Version{nvrtc.version.major, 0};
  result.cuda_for_all = std::max(result.cuda_for_all, least);
  if (only_nvrtc) result.cuda_to_start = std::max(result.cuda_to_start, least);
  const std::optional<Version>& driver = target.driver.cuda;
  if (driver && *driver < (nvrtc.asked_for_ptx ? for_ptx : least)) {
    result.problems.push_back({Cause::nvrtc_too_new, only_nvrtc && *driver < least
                                                         ? Severity::error
                                                         : Severity::warning});
  }
}

}  // namespace

std::optional<Problem> platform_problem(const Code& code, const TargetGpu& target) {
  const Needs& needs = code.needs;
  const Machine& machine = *target.machine;
  if (!needs.os) return std::nullopt;
  if (*needs.os != system_for(code, machine) ||
      !processor_runs(machine.processor, needs.processor)) {
    return Problem{Cause::wrong_platform};
  }
  // A lone file may be a trial build that stands for the real one; a package is what ships.
  const bool is_shipped = code.package.installer != Package::Installer::none || code.image;
  const bool is_arm =
      comes_with_arm(*target.gpu) || (is_shipped && is_tegra(target.gpu->capability));
  if (!is_arm || processor_runs("aarch64", needs.processor)) return std::nullopt;
  return Problem{Cause::wrong_platform,
                 is_shipped ? Severity::error : Severity::warning,
                 Intent::none,
                 {},
                 nullptr,
                 {"aarch64"}};
}

std::vector<Problem> link_problems(const Code& code, const TargetGpu& target,
                                   const Policy& policy) {
  const Needs& needs = code.needs;
  std::vector<Problem> problems;
  const auto warn = [&](Cause cause, bool applies) {
    if (applies) problems.push_back({cause, Severity::warning});
  };
  add_missing_libraries(code, target, policy, problems);
  for (const MissingSymbols& missing : needs.missing_symbols) {
    problems.push_back({Cause::symbol_missing,
                        Severity::error,
                        Intent::none,
                        {},
                        nullptr,
                        {missing.library.path}});
  }
  warn(Cause::library_shadowed, !needs.shadowing_libraries.empty());
  warn(Cause::two_runtimes, needs.runtimes.size() > 1);
  warn(Cause::driver_not_linked, !needs.driver_calls.empty() && !needs.links_driver);
  warn(Cause::needs_not_read, !needs.were_read);
  std::uint64_t bytes = 0;
  for (const ImageTotal& total : code.image_totals) bytes += total.image.size;
  warn(Cause::too_large, bytes >= link_size_to_warn_at && !code.is_nvidias() && !code.is_loose);
  return problems;
}

CallNeeds call_needs(const Code& code, const TargetGpu& target, bool only_nvrtc) {
  CallNeeds result;
  add_calls(code.needs, target, result);
  if (code.needs.nvrtc) add_nvrtc(*code.needs.nvrtc, target, only_nvrtc, result);
  return result;
}

bool loads_modules(const Code& code) {
  const auto loads = [](const std::string& call) {
    return contains(call, "ModuleLoad") || contains(call, "LibraryLoad");
  };
  const Needs& needs = code.needs;
  return std::any_of(needs.driver_calls.begin(), needs.driver_calls.end(), loads) ||
         std::any_of(needs.runtime_calls.begin(), needs.runtime_calls.end(), loads);
}

}  // namespace cudacompat
