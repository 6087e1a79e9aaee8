#include "probe/cmake/tests/target_test.hpp"

#include <algorithm>

#include "matrix/fleet/merge_findings.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/audit/check_target.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

class TargetTest {
 public:
  TargetTest(const TestContext& context, const std::string& locations)
      : context_(context),
        plan_(context.plan),
        locations_(parse_records(read_file(context.work / fs::u8path(locations)))) {}

  Report run(const PlannedTarget& target) const {
    if (!is_built(target.name)) return unbuilt(target);
    const auto visited = context_.try_visit({});
    const auto no_gpu = context_.without_gpu(visited);
    Report report = no_gpu && any_includes_local(context_.audiences) ? *no_gpu : Report{};
    for (size_t i = 0; i < plan_.checks.size(); ++i) {
      if (!plan_.checks[i].covers(target.name)) continue;
      const Audience& audience = context_.audiences[i];
      const auto machines = audience.machines(no_gpu ? nullptr : &visited->machine);
      append(report, run_for(plan_.checks[i], target, machines, audience.options));
    }
    drop_repeated_findings(report);
    return report;
  }

 private:
  const Record& location_of(const std::string& name) const {
    for (const Record& record : locations_) {
      if (record.text("name") == name) return record;
    }
    throw InputError("the generator did not locate ", name, "; run the configure again");
  }

  bool is_built(const std::string& name) const {
    const Record& location = location_of(name);
    const auto files = location.find("file") ? location.all("file") : location.list("objects");
    return std::all_of(files.begin(), files.end(),
                       [](const std::string& file) { return fs::exists(fs::u8path(file)); });
  }

  static Report unbuilt(const PlannedTarget& target) {
    if (target.excluded_from_all)
      return {{concat("skipped: ", target.name, " is EXCLUDE_FROM_ALL and was not built")}};
    throw InputError(
        concat(target.name, " is not built yet: build the project before running ctest"));
  }

  BuiltTarget describe(const Check& check, const PlannedTarget& target) const {
    const Record& location = location_of(target.name);
    BuiltTarget built{target.name, location.text("file"), location.list("objects")};
    // Only the programs may have been carried to the machine that tests.
    const auto is_absent = [](const std::string& object) {
      return !fs::exists(fs::u8path(object));
    };
    if (std::any_of(built.objects.begin(), built.objects.end(), is_absent)) built.objects.clear();
    for (const SourceGroup& group : target.groups) {
      built.requested.push_back({plan_.flag_sets[group.flag_set].list, group.narrowed});
    }
    built.requested_is_complete = !target.groups.empty();
    built.intended = check.intended(plan_.compiler.toolkit);
    built.origin = target.origin;
    built.toolkit = plan_.compiler.toolkit;
    return built;
  }

  static bool lacks_code(const Finding& finding) {
    return finding.code == FindingCode::no_device_code;
  }

  // It is said once, by the first target, and only if no target of the check holds any.
  bool must_say_no_code(const Check& check, const PlannedTarget& target) const {
    if (*check.targets.begin() != target.name) return false;
    return std::all_of(check.targets.begin(), check.targets.end(), [&](const std::string& name) {
      if (!is_built(name)) return true;
      const auto findings =
          check_built_target(describe(check, *plan_.find_target(name)), {}, {}).findings;
      return std::any_of(findings.begin(), findings.end(), lacks_code);
    });
  }

  Report run_for(const Check& check, const PlannedTarget& target,
                 const std::vector<Machine>& machines, const JudgeOptions& options) const {
    Report report = check_built_target(describe(check, target), machines, options);
    if (is_picked_at_run_time(plan_, check, target, machines)) excuse_missing_architectures(report);
    auto& findings = report.findings;
    merge_findings_across_hosts(findings, machines);
    const auto no_code = std::find_if(findings.begin(), findings.end(), lacks_code);
    if (no_code != findings.end() && !must_say_no_code(check, target)) findings.erase(no_code);
    return report;
  }

  const TestContext& context_;
  const Plan& plan_;
  std::vector<Record> locations_;
};

}  // namespace

Report test_target(const TestContext& context, const std::string& name,
                   const std::string& locations) {
  const PlannedTarget* target = context.plan.find_target(name);
  if (target == nullptr)
    throw InputError("the plan has no target ", name, "; run the configure again");
  return TargetTest(context, locations).run(*target);
}

}  // namespace cudacompat
