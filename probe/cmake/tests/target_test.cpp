#include "probe/cmake/tests/target_test.hpp"

#include <algorithm>

#include "matrix/findings/input_findings.hpp"
#include "matrix/findings/project_summary.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/tests/built_code.hpp"

namespace cudacompat {
namespace {

// NVIDIA's libraries are left to the rules, and another target's code to its own test.
GpuJob job_for(const std::vector<Code>& codes, const std::set<std::string>& tested_elsewhere) {
  GpuJob job;
  for (const Code& code : codes) {
    if (code.is_background) continue;
    for (const std::string& call : code.needs.driver_calls) add_once(job.driver_calls, call);
    const bool is_loadable = !code.file.empty() && !code.units.empty() && !code.is_nvidias();
    if (is_loadable && tested_elsewhere.count(code.file) == 0)
      job.files_to_load.push_back(code.file);
  }
  return job;
}

void add_driver_replies(std::vector<Code>& codes, const GpuJob& job, const GpuResults& results) {
  std::map<std::pair<std::string_view, std::uint64_t>, const LoadedContainer*> loaded;
  for (const LoadedContainer& container : results.loaded)
    loaded[{container.file, container.offset}] = &container;
  for (Code& code : codes) {
    code.was_offered_to_driver = holds(job.files_to_load, code.file);
    for (Unit& unit : code.units) {
      const auto found = loaded.find({code.file, unit.span.offset});
      if (found != loaded.end() && unit.span.size != 0) unit.replies = found->second->replies;
    }
  }
}

// Hands the code to the driver where there is one, and judges it for one check.
class BuiltCodeJudge {
 public:
  BuiltCodeJudge(const TestContext& context, size_t check) : context_(context), check_(check) {}

  void load(std::vector<Code>& codes, const std::set<std::string>& tested_elsewhere = {}) {
    const GpuJob job = job_for(codes, tested_elsewhere);
    gpu_ = context_.go_to_gpu(job);
    if (gpu_ && gpu_->usable && !context_.plan.is_cross_build)
      add_driver_replies(codes, job, *gpu_);
  }

  Report judge(const std::vector<Code>& codes, const std::string& input, bool expects_device_code) {
    const std::vector<Machine> machines =
        context_.machines.machines_of(check_, reached_machine(gpu_));
    Policy policy = policy_of(context_.plan.checks[check_]);
    policy.expects_device_code = expects_device_code;
    const Judgement judgement(codes, machines, policy);
    had_gpus = !judgement.gpus.empty();
    Report report = context_.unreached(gpu_);
    append(report, report_of(judgement, {}, input));
    return report;
  }

  bool had_gpus = false;

 private:
  const TestContext& context_;
  size_t check_;
  std::optional<GpuResults> gpu_;
};

// It is said once, by the check's first target, and only if none of them holds any.
bool must_hold_device_code(const Plan& plan, const Locations& locations,
                           const std::filesystem::path& work, const Check& check, size_t target) {
  const auto is_meant_to = [&](size_t index) {
    return plan.targets[index].has_cuda_sources || plan.targets[index].is_named;
  };
  const auto first = std::find_if(check.targets.begin(), check.targets.end(), is_meant_to);
  if (first == check.targets.end() || *first != target) return false;
  return std::none_of(check.targets.begin(), check.targets.end(), [&](size_t index) {
    const PlannedTarget& other = plan.targets[index];
    return index != target && (other.may_have_code() || other.is_named) &&
           locations.is_built(other) &&
           device_code_in(read_built_target(plan, locations, work, check, index).codes) !=
               DeviceCodeKind::none;
  });
}

Report test_target_for(const TestContext& context, const Locations& locations, size_t check,
                       size_t index) {
  const Plan& plan = context.plan;
  const PlannedTarget& target = plan.targets[index];
  BuiltTarget built = read_built_target(plan, locations, context.work, plan.checks[check], index);
  BuiltCodeJudge judge(context, check);
  judge.load(built.codes, built.tested_elsewhere);
  Report report{{describe_built_target(target.name, built.unit_count())}};
  const std::vector<Code> codes =
      codes_in_project(plan, locations, plan.checks[check], index, built);
  const bool lacks_code =
      built.reading.unreadable.empty() && device_code_in(codes) == DeviceCodeKind::none;
  append(report, judge.judge(codes, target.name,
                             lacks_code && must_hold_device_code(plan, locations, context.work,
                                                                 plan.checks[check], index)));
  append(report, std::move(built.reading));
  // Images that a variant stands in for were judged too, and lost to it.
  report.judged = report.judged ||
                  (judge.had_gpus && (target.kind == PlannedTarget::Kind::images || lacks_code));
  report = context.strictly(std::move(report));
  // What it holds was compared with what its flags ask for, which needs no GPU.
  report.judged = report.judged || !target.groups.empty();
  return report;
}

}  // namespace

Report test_target(const TestContext& context, const std::string& name,
                   const std::string& configuration) {
  const Plan& plan = context.plan;
  const auto index = plan.find_target(name);
  if (!index) throw InputError("the plan has no target ", name, "; run the configure again");
  const Locations locations(context.work, configuration);
  if (!locations.is_built(plan.targets[*index])) {
    if (plan.targets[*index].excluded_from_all) return {{skipped_unbuilt(name)}};
    throw InputError(concat(name, " is not built yet: build the project before running ctest"));
  }
  Report report;
  for (size_t check = 0; check < plan.checks.size(); ++check) {
    if (plan.checks[check].targets.count(*index) != 0)
      append_once(report, test_target_for(context, locations, check, *index));
  }
  return report;
}

Report test_files(const TestContext& context, const std::string& configuration) {
  const Locations locations(context.work, configuration);
  Report report;
  for (size_t check = 0; check < context.plan.checks.size(); ++check) {
    const std::vector<std::string> files = locations.files_of(context.plan, check);
    if (files.empty()) continue;
    ScanOptions scan;
    scan.exclude = context.plan.checks[check].exclude;
    scan.judges_this_machine = !context.machines.includes_named();
    scan.read.kernels = KernelReading::to_judge;
    Audit audit = read_audit(files, scan);
    append(report, reading_report(audit));
    if (device_code_in(audit.codes) > DeviceCodeKind::unseen)
      append(report.summary, describe_files(audit.codes, audit.given_count));
    std::vector<Code> codes = codes_to_judge(audit);
    BuiltCodeJudge judge(context, check);
    judge.load(codes);
    append_once(report, judge.judge(codes, join_first(files, 3), audit.unreadable.empty()));
  }
  return context.strictly(std::move(report));
}

}  // namespace cudacompat
