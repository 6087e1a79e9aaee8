// The tests of the machine: cudacompat.driver, .driver.m32, .runtime and .feature.opengl.
#pragma once

#include "probe/cmake/tests/test_context.hpp"

namespace cudacompat {

Report test_driver(const TestContext& context);
Report test_driver_m32(const TestContext& context);
Report test_runtime(const TestContext& context);
Report test_opengl(const TestContext& context);

}  // namespace cudacompat
