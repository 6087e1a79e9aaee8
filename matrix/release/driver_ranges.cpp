#include "matrix/release/driver_ranges.hpp"

#include <set>

#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {

std::map<int, Support> support_by_branch(const Assessor& assessor,
                                         const GpuAssessment& any_driver) {
  std::set<int> branches;
  for (const Assessment& code : any_driver.codes) {
    if (code.starts_from.version) branches.insert(code.starts_from.version->branch());
  }
  const TargetGpu& target = any_driver.target;
  const auto last = last_branch_for(*target.gpu, target.machine->os);
  for (const CudaRelease& release : cuda_releases()) {
    if (!last || release.first_branch <= *last) continue;
    branches.insert(release.first_branch);
    break;
  }
  std::map<int, Support> changes;
  Support before = Support::none;
  for (const int branch : branches) {
    const GpuAssessment there =
        assessor.assess(target.with_driver({parse_driver_version(std::to_string(branch)), {}}));
    // Under a driver that is too old for a part of it, the code is not served yet.
    const Support support = there.fails() && !any_driver.fails() ? Support::none : there.support;
    if (support != before) changes[branch] = before = support;
  }
  return changes;
}

}  // namespace cudacompat
