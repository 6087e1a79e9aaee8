// The tests of what was built: cudacompat.target.<name> and cudacompat.files. Both throw
// InputError.
#pragma once

#include <string>

#include "probe/cmake/tests/test_context.hpp"

namespace cudacompat {

Report test_target(const TestContext& context, const std::string& name,
                   const std::string& configuration);
Report test_files(const TestContext& context, const std::string& configuration);

}  // namespace cudacompat
