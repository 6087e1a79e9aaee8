// Applies every rule to one piece of code on one GPU.
#pragma once

#include <vector>

#include "matrix/rules/container_rules.hpp"
#include "matrix/rules/unit_gaps.hpp"

namespace cudacompat {

// `start` holds the target as the code sees it, and `choices` are its images there.
Assessment assess_code(const Code& code, const ContainerStart& start,
                       const std::vector<Choice>& choices, const GapContext& context,
                       const Policy& policy, bool only_nvrtc);

// For code that stands alone and is in no container, such as one list.
Assessment assess(const Code& code, const TargetGpu& target);

}  // namespace cudacompat
