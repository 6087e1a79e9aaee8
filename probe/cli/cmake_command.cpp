#include "probe/cli/cmake_command.hpp"

#include "matrix/model/input_error.hpp"
#include "probe/cmake/configure/configure.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/cmake/tests/machine_tests.hpp"
#include "probe/cmake/tests/probe_tests.hpp"
#include "probe/cmake/tests/target_test.hpp"
#include "probe/report/output.hpp"

namespace cudacompat {
namespace {

Report run_test(const TestContext& context, std::string_view name, const std::string& locations) {
  if (name == "driver") return test_driver(context);
  if (name == "driver.m32") return test_driver_m32(context);
  if (name == "runtime") return test_runtime(context);
  if (name == "coverage") return test_coverage(context);
  if (name == "feature.opengl") return test_opengl(context);
  if (strip_prefix(name, "image.")) return test_image(context, std::string(name));
  if (strip_prefix(name, "target.")) return test_target(context, std::string(name), locations);
  for (const int bits : {64, 32}) {
    if (strip_suffix(name, concat(".m", bits)) && strip_prefix(name, "probe.")) {
      return test_probe(context, std::string(name), bits);
    }
  }
  throw InputError("'", name, "' is not one of the tests");
}

}  // namespace

int run_cmake_step(const std::vector<std::string>& arguments) {
  const std::string step = arguments.size() < 2 ? "" : arguments[0];
  if (step == "visit" && arguments.size() > 2)
    return serve_visit({arguments.begin() + 1, arguments.end()});
  if (step == "test" && arguments.size() == 4) {
    const TestContext context(std::filesystem::u8path(arguments[1]));
    return print_report(run_test(context, arguments[2], arguments[3]), {});
  }
  const auto run = step == "early"       ? check_before_cuda
                   : step == "judge"     ? judge_now
                   : step == "configure" ? check_project
                   : step == "build"     ? build_probes
                                         : nullptr;
  if (run == nullptr) throw InputError("'cudacompat cmake' is for the CMake package alone");
  run(std::filesystem::u8path(arguments[1]));
  return exit_compatible;
}

}  // namespace cudacompat
