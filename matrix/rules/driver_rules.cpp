#include "matrix/rules/driver_rules.hpp"

#include <algorithm>

#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

bool starts_runtime(const Driver& driver, Version toolkit, Os os) {
  if (!driver.cuda || *driver.cuda >= toolkit) return true;
  const Driver oldest = oldest_driver_for_runtime(toolkit, os);
  if (*driver.cuda < *oldest.cuda) return false;
  // The number says nothing under a forward-compatibility library, on Jetson or as a bare branch.
  const bool number_counts = driver.version && driver.version->part_count > 1 && oldest.version &&
                             cuda_of_branch(driver.version->branch()) == driver.cuda;
  return !number_counts || !is_older(*driver.version, *oldest.version);
}

}  // namespace

Os system_for(const Code& code, const Machine& machine) {
  return machine.os_is_open ? code.needs.os.value_or(machine.os) : machine.os;
}

Driver oldest_driver(const Code& code, const TargetGpu& target, Version cuda_needed) {
  const Os os = system_for(code, *target.machine);
  const Architecture* row = find_architecture(target.gpu->capability);
  const Version cuda =
      std::max({cuda_needed, row ? row->first_toolkit : Version{}, cuda_releases().front().cuda});
  if (code.toolkit) {
    Driver for_runtime = oldest_driver_for_runtime(*code.toolkit, os);
    if (*for_runtime.cuda >= cuda) return for_runtime;
  }
  return {first_driver_for(cuda, os), cuda};
}

Cause driver_fault(const Code& code, const TargetGpu& target, const Driver& oldest) {
  const Os os = system_for(code, *target.machine);
  const Driver& driver = target.driver;
  if (code.toolkit && !starts_runtime(driver, *code.toolkit, os)) {
    return Cause::driver_older_than_runtime;
  }
  if (target.driver_is_installed) return Cause::none;
  if (driver_has_dropped(driver, *target.gpu, os)) return Cause::driver_dropped_gpu;
  if (driver.cuda) {
    return driver_predates(driver, *target.gpu) ? Cause::driver_older_than_gpu : Cause::none;
  }
  return driver_has_dropped(oldest, *target.gpu, os) ? Cause::no_driver_will_do : Cause::none;
}

Cause driver_doubt(const Code& code, const TargetGpu& target, const Driver& oldest) {
  const Driver& driver = target.driver;
  if (driver.version && !driver.cuda && !oldest.version) return Cause::driver_unknown;
  if (target.driver_is_installed || !driver.cuda) return Cause::none;
  if (system_for(code, *target.machine) != Os::gnu_linux) return Cause::none;
  const auto listed = first_branch_listing(*target.gpu);
  return listed && *driver.cuda < cuda_of_branch(*listed) ? Cause::board_not_listed : Cause::none;
}

}  // namespace cudacompat
