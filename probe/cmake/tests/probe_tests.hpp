// The tests of the list: cudacompat.image.<entry>, .probe.<entry>.m<bits> and .coverage.
#pragma once

#include <string>

#include "probe/cmake/tests/test_context.hpp"

namespace cudacompat {

Report test_image(const TestContext& context, const std::string& entry);
Report test_probe(const TestContext& context, const std::string& entry, int bits);
// Stands for every entry where the compiler lacks the other width.
Report test_other_width(const TestContext& context);
Report test_coverage(const TestContext& context);

}  // namespace cudacompat
