#include "probe/cli/cmake_command.hpp"

#include <cstdio>

#include "matrix/model/input_error.hpp"
#include "probe/cmake/configure/configure.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/cmake/tests/machine_tests.hpp"
#include "probe/cmake/tests/probe_tests.hpp"
#include "probe/cmake/tests/target_test.hpp"
#include "probe/cmake/tests/test_list.hpp"
#include "probe/report/output.hpp"

namespace cudacompat {
namespace {

Report report_of_test(const TestContext& context, std::string_view name,
                      const std::string& configuration) {
  if (name == "coverage") return test_coverage(context);
  if (name == "files") return test_files(context, configuration);
  if (strip_prefix(name, "target.")) return test_target(context, std::string(name), configuration);
  if (name == "driver") return test_driver(context);
  if (name == "driver.m32") return test_driver_m32(context);
  if (name == "runtime") return test_runtime(context);
  if (name == "feature.opengl") return test_opengl(context);
  if (name == "probe.m32" || name == "probe.m64") return test_other_width(context);
  if (strip_prefix(name, "image.")) return test_image(context, std::string(name));
  for (const int bits : {64, 32}) {
    if (strip_suffix(name, concat(".m", bits)) && strip_prefix(name, "probe."))
      return test_probe(context, std::string(name), bits);
  }
  throw InputError("'", name, "' is not one of the tests");
}

}  // namespace

// A configuration comes after -C, since it may be empty.
int run_cmake_step(const std::vector<std::string>& arguments) {
  if (!arguments.empty() && arguments[0] == "gpu-job")
    return serve_gpu_job({arguments.begin() + 1, arguments.end()});
  const std::string step = arguments.size() < 2 ? "" : arguments[0];
  if (step == "test" && arguments.size() == 4 && starts_with(arguments[3], "-C")) {
    const TestContext context(std::filesystem::u8path(arguments[1]));
    return print_report(report_of_test(context, arguments[2], arguments[3].substr(2)),
                        {Format::text, context.plan.is_strict()});
  }
  if (step == "list" && arguments.size() == 4 && starts_with(arguments[2], "-C")) {
    const std::string code = list_tests(std::filesystem::u8path(arguments[1]),
                                        arguments[2].substr(2), arguments[3] == "no-gpu");
    return std::fputs(code.c_str(), stdout) < 0 ? exit_bad_input : exit_compatible;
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
