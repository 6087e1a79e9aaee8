#include "probe/cmake/tests/test_list.hpp"

#include <algorithm>

#include "matrix/findings/project_summary.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/cuda_files.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/cmake/request/record.hpp"
#include "probe/cmake/tests/locations.hpp"
#include "probe/cmake/tests/test_context.hpp"
#include "probe/report/printable.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

std::string tool_command(const char* step, const fs::path& work) {
  return concat(cmake_quoted(own_executable().generic_u8string()), " cmake ", step, ' ',
                cmake_quoted(work.generic_u8string()));
}

// Without -C, a multi-config build is tested in the configuration of which most is built.
std::string choose_configuration(const Plan& plan, const fs::path& work, const std::string& given) {
  std::string best = plan.configurations.at(0);
  if (plan.configurations.size() == 1) return best;
  long most = 0;
  for (const std::string& name : plan.configurations) {
    if (lowercase(name) == lowercase(given)) return name;
    const Locations locations(work, name);
    const long built =
        std::count_if(plan.targets.begin(), plan.targets.end(),
                      [&](const PlannedTarget& target) { return locations.is_built(target); });
    if (built > most) best = name;
    most = std::max(most, built);
  }
  return best;
}

// A target that should have code is tested in any case, and any other if it turns out to.
Names target_tests(const Plan& plan, const fs::path& work, const Locations& locations) {
  std::vector<std::pair<const PlannedTarget*, Names>> candidates;
  Names unknown;
  for (size_t index = 0; index < plan.targets.size(); ++index) {
    const PlannedTarget& target = plan.targets[index];
    if (!plan.is_checked(index)) continue;
    const bool is_awaited = !target.excluded_from_all &&
                            (target.has_unseen_code || !target.libraries.empty()) &&
                            !locations.outputs_of(target).empty() && !locations.is_built(target);
    if (target.has_cuda_sources || target.is_named || is_awaited) {
      candidates.push_back({&target, {}});
    } else if (locations.is_built(target)) {
      append(unknown, candidates.emplace_back(&target, locations.outputs_of(target)).second);
    }
  }
  const std::set<std::string> with_cuda = files_with_cuda(unknown, work);
  Names names;
  for (const auto& [target, files] : candidates) {
    const auto has_cuda = [&](const std::string& file) { return with_cuda.count(file) != 0; };
    if (files.empty() || std::any_of(files.begin(), files.end(), has_cuda))
      names.push_back("target." + target->name);
  }
  return names;
}

Names probe_tests(const Plan& plan, const fs::path& work) {
  if (!plan.compiler) return {};
  Names names{"driver.m32"};
  if (plan.probed.empty()) return names;
  names.emplace_back("runtime");
  const std::vector<Probe> probes = entry_probes(plan);
  const bool has_both_widths =
      fs::exists(file_of(probes.front(), plan, work, other_bits(plan)).path);
  for (const Probe& probe : probes) {
    names.push_back("image." + probe.name);
    names.push_back(concat("probe.", probe.name, ".m", plan.compiler->own_bits));
    if (has_both_widths) names.push_back(concat("probe.", probe.name, ".m", other_bits(plan)));
  }
  if (!has_both_widths) names.push_back(concat("probe.m", other_bits(plan)));
  names.emplace_back("coverage");
  return names;
}

template <typename Test>
bool any_check(const Plan& plan, const Test& test) {
  return std::any_of(plan.checks.begin(), plan.checks.end(), test);
}

Names test_names(const Plan& plan, const fs::path& work, const Locations& locations) {
  Names names = probe_tests(plan, work);
  if (any_check(plan, [](const Check& check) { return check.tries_opengl; }))
    names.emplace_back("feature.opengl");
  Names outputs = target_tests(plan, work, locations);
  if (any_check(plan, [](const Check& check) { return !check.files.empty(); }))
    outputs.emplace_back("files");
  if (outputs.empty() && plan.is_strict()) add_once(names, std::string("coverage"));
  append(names, std::move(outputs));
  if (!names.empty() || any_check(plan, [](const Check& check) { return check.requires_gpu; }))
    names.insert(names.begin(), "driver");
  return names;
}

// ctest hides what a skipped test prints.
std::string why_tests_are_skipped(const TestContext& context, bool has_tests,
                                  bool configure_saw_no_gpu) {
  const Plan& plan = context.plan;
  if (!has_tests)
    return context.machines.includes_named() ? announce_skips(SkipReason::no_cuda_found) : "";
  if (!context.machines.includes_local()) return announce_skips(SkipReason::machines_are_named);
  if (!plan.launcher.prefix.empty()) return "";
  if (plan.is_cross_build) return announce_skips(SkipReason::cross_build);
  const std::string visible = environment_variable("CUDA_VISIBLE_DEVICES").value_or("0");
  if (!configure_saw_no_gpu && !visible.empty() && visible != "-1") return "";
  const auto report = context.without_gpu(context.go_to_gpu({}));
  if (!report || report->findings.empty() || has_error(report->findings)) return "";
  return announce_skips(SkipReason::no_gpu, &report->findings.front());
}

std::string why_others_are_skipped(const TestContext& context, const Locations& locations,
                                   const Names& names, bool has_gpu) {
  Names unbuilt;
  for (const PlannedTarget& target : context.plan.targets) {
    if (target.excluded_from_all && holds(names, "target." + target.name) &&
        !locations.is_built(target))
      unbuilt.push_back(target.name);
  }
  const bool lacks_width = has_gpu && holds(names, "probe.m32") &&
                           !context.plan.requires_bits(32) &&
                           fs::exists(context.work / "probes" / "built");
  return announce_other_skips(lacks_width, unbuilt);
}

}  // namespace

bool may_have_tests(const Plan& plan) {
  return plan.compiler || any_check(plan, [](const Check& check) {
           return !check.targets.empty() || !check.files.empty() || check.tries_opengl;
         });
}

// If the tool fails, so does a test that runs it again and shows why.
void write_test_script(const fs::path& work, bool configure_saw_no_gpu) {
  const std::string command =
      concat(tool_command("list", work), " \"-C${CTEST_CONFIGURATION_TYPE}\" ",
             configure_saw_no_gpu ? "no-gpu" : "gpu");
  write_file_atomically(
      work / "tests.cmake",
      concat(
          "execute_process(COMMAND ", command,
          " OUTPUT_VARIABLE _cudacompat_tests RESULT_VARIABLE _cudacompat_status ENCODING UTF8)\n"
          "if(_cudacompat_status EQUAL 0)\n"
          "  cmake_language(EVAL CODE \"${_cudacompat_tests}\")\n"
          "else()\n"
          "  add_test(cudacompat.list ",
          command,
          ")\n"
          "  set_tests_properties(cudacompat.list PROPERTIES LABELS cudacompat)\n"
          "endif()\n"));
}

std::string list_tests(const fs::path& work, const std::string& configuration,
                       bool configure_saw_no_gpu) {
  const TestContext context(work);
  const std::string chosen = choose_configuration(context.plan, work, configuration);
  const Locations locations(work, chosen);
  const Names names = test_names(context.plan, work, locations);
  const std::string notice = why_tests_are_skipped(context, !names.empty(), configure_saw_no_gpu);
  std::string code;
  for (const std::string& line :
       {notice, why_others_are_skipped(context, locations, names, notice.empty())}) {
    if (!line.empty()) code += concat("message(NOTICE ", cmake_quoted(printable(line)), ")\n");
  }
  const std::string command = tool_command("test", work);
  for (const std::string& name : names) {
    const std::string test = cmake_quoted("cudacompat." + name);
    // Under `ctest -j`, one test would find a GPU in exclusive mode taken by another.
    const bool uses_gpu = notice.empty() && !starts_with(name, "image.");
    code += concat("add_test(", test, ' ', command, ' ', cmake_quoted(name), ' ',
                   cmake_quoted("-C" + chosen), ")\n", "set_tests_properties(", test,
                   " PROPERTIES LABELS cudacompat SKIP_RETURN_CODE 77",
                   uses_gpu ? " RESOURCE_LOCK cudacompat_gpu" : "", ")\n");
  }
  return code;
}

}  // namespace cudacompat
