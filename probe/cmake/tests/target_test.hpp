#pragma once

#include <string>

#include "probe/cmake/tests/test_context.hpp"

namespace cudacompat {

// cudacompat.target.<name>. `locations` is the file in which the generator says where targets are.
Report test_target(const TestContext& context, const std::string& name,
                   const std::string& locations);

}  // namespace cudacompat
