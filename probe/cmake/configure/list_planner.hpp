// The planner's work on architecture lists: what each target's flags make, and where they are set.
#pragma once

#include <vector>

#include "probe/cmake/configure/list_compiler.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/cmake/request/target_flags.hpp"

namespace cudacompat {

struct TargetWithFlags {
  const DescribedTarget* target;  // null for a list that is judged alone
  TargetFlags flags;
};

// `described` has an item for each of the plan's targets. `compiler` is null if CUDA is not
// enabled. Throws InputError.
void plan_lists(const Request& request, std::vector<TargetWithFlags>& described,
                const ListCompiler* compiler, Plan& plan);

}  // namespace cudacompat
