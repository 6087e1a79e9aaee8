#include "probe/cmake/tests/test_context.hpp"

#include "matrix/findings/machine_findings.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

bool environment_requires_gpu() {
  return is_cmake_true(environment_variable("CUDACOMPAT_REQUIRE_GPU").value_or(""));
}

}  // namespace

TestContext::TestContext(const std::filesystem::path& work)
    : work(work),
      plan(read_plan(work)),
      audiences(read_audiences(plan, environment_requires_gpu())) {}

std::optional<Visit> TestContext::try_visit(const Errand& errand) const {
  if (!any_includes_local(audiences) || !can_visit(plan.project)) return std::nullopt;
  if (!plan.project.is_cross_compiling()) return visit(plan.project, errand);
  if (plan.probed.empty() || complaint_about(main_probe())) return std::nullopt;
  return visit(plan.project, errand, main_probe());
}

std::optional<Report> TestContext::without_gpu(const std::optional<Visit>& visited) const {
  const bool required = any_requires_gpu(audiences);
  if (!any_includes_local(audiences)) {
    return Report{
        {"skipped: GPUS or MACHINES replace this machine; the GPU name local adds it back"}};
  }
  if (!visited) {
    return Report{{},
                  {},
                  {{FindingCode::no_gpu, required ? Severity::error : Severity::note,
                    "this is a cross build, and no emulator or launcher reaches its target"}}};
  }
  if (visited->fault) return Report{{}, {}, {*visited->fault}};
  if (visited->usable) return std::nullopt;
  return Report{{}, {}, machine_findings(visited->machine, diagnose(visited->machine, required))};
}

std::filesystem::path TestContext::main_probe() const {
  return probe_program(work, list_probe(plan, plan.probed.at(0)).name, plan.project.own_bits());
}

}  // namespace cudacompat
