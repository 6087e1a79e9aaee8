#include "probe/cmake/configure/judge_project.hpp"

#include <algorithm>
#include <functional>

#include "matrix/findings/project_summary.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/list_rules.hpp"
#include "probe/cmake/configure/kernel_check.hpp"
#include "probe/cmake/configure/prebuilt_libraries.hpp"
#include "probe/launch/gpu_job.hpp"
#include "probe/launch/weigh_launches.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Kind = PlannedTarget::Kind;

// The machine is never cached: drivers change between configures.
std::optional<GpuResults> go_to_gpu(const Plan& plan, const CheckMachines& machines,
                                    const GpuJob& job) {
  if (!machines.includes_local() || plan.is_cross_build) return std::nullopt;
  return run_gpu_job(job, plan.launcher);
}

// If the compiler cannot build what ARCHITECTURES asks for, no target is to blame for lacking it.
void check_intended_list(const Plan& plan, const Check& check, std::vector<Code>& codes) {
  if (!check.intended || !plan.compiler) return;
  const auto is_from_keyword = [](const Code& code) {
    return code.origin.kind == ListOrigin::Kind::keyword;
  };
  Code intended = plan.code_of(
      {*check.intended, images_of(*check.intended, plan.compiler->cuda.toolkit)}, "ARCHITECTURES");
  if (can_be_built(intended) || std::any_of(codes.begin(), codes.end(), is_from_keyword)) return;
  for (Code& code : codes) code.expected.intended.reset();
  intended.origin = {ListOrigin::Kind::keyword};
  codes.push_back(std::move(intended));
}

class ProjectJudge {
 public:
  ProjectJudge(Plan& plan, const CheckMachines& machines, const ConfigureFacts& facts,
               Report so_far)
      : plan_(plan), machines_(machines), facts_(facts), report_(std::move(so_far)) {}

  ProjectVerdict run() {
    outline_targets();
    for (const Check& check : plan_.checks) read_libraries_of(check);
    if (plan_.compiler || !outline_.libraries.empty() || !outline_.later_targets.empty()) {
      launch_kernel();
      for (size_t index = 0; index < plan_.checks.size(); ++index) judge_check(index);
    }
    summarise();
    return {std::move(report_), gpu_ && gpu_->usable};
  }

 private:
  void outline_targets() {
    outline_.has_tests = facts_.has_tests;
    outline_.has_compiler = plan_.compiler.has_value();
    if (plan_.compiler) {
      outline_.toolkit = plan_.compiler->cuda.toolkit;
      outline_.is_clang = plan_.compiler->cuda.is_clang;
    }
    for (const size_t index : plan_.probed) outline_.lists.push_back(plan_.flag_sets[index].list);
    for (size_t index = 0; index < plan_.targets.size(); ++index) {
      const PlannedTarget& target = plan_.targets[index];
      if (target.kind == Kind::list_alone || !plan_.is_checked(index)) continue;
      if (!target.groups.empty()) outline_.seen_targets.push_back(target.name);
      const bool is_unforeseen = target.has_cuda_sources && target.groups.empty();
      if (target.has_unseen_code || is_unforeseen) outline_.later_targets.push_back(target.name);
      outline_.has_other_outputs = outline_.has_other_outputs || !target.may_have_code();
      has_external_code_ = has_external_code_ || target.kind == Kind::external;
    }
    for (const Check& check : plan_.checks)
      outline_.has_files = outline_.has_files || !check.files.empty();
  }

  void read_libraries_of(const Check& check) {
    const Audit& audit = libraries_.emplace_back(read_libraries(plan_, check));
    append_once(report_, reading_report(audit));
    for (size_t index = 0; index < audit.codes.size(); ++index) {
      const Code& code = audit.codes[index];
      if (index < audit.given_count)
        add_once(outline_.libraries, fs::u8path(code.subject).filename().u8string());
      for (const std::string& call : code.needs.driver_calls) add_once(job_.driver_calls, call);
    }
  }

  void launch_kernel() {
    if (!plan_.probed.empty() && !has_error(report_.findings)) {
      CompiledKernel kernel = compile_kernel(plan_, facts_.work);
      append(report_.findings, std::move(kernel.findings));
      if (!kernel.fatbin.empty()) job_.probes = {{kernel.fatbin, false}};
    }
    gpu_ = go_to_gpu(plan_, machines_, job_);
    if (gpu_ && gpu_->launcher_failure) report_.findings.push_back(*gpu_->launcher_failure);
    if (!gpu_ || gpu_->probes.empty()) return;
    const Code probe = plan_.code_of(plan_.flag_sets[plan_.probed.front()], "the probe");
    const auto outcomes = weigh_launches(probe, gpu_->machine, gpu_->probes.front(),
                                         {false, Severity::error, Severity::warning});
    replies_ = replies_from(outcomes, gpu_->machine);
    launches_ = launch_report(outcomes, probe, gpu_->machine, false);
  }

  void judge_check(size_t index) {
    const Check& check = plan_.checks[index];
    std::vector<Code> codes = plan_.codes_for(check);
    if (!replies_.empty()) add_replies(codes, plan_, plan_.probed.front(), replies_);
    check_intended_list(plan_, check, codes);
    const size_t first_library = codes.size();
    const std::vector<Code>& libraries = libraries_[index].codes;
    const bool links_only_nvidias =
        std::all_of(libraries.begin(), libraries.end(), std::mem_fn(&Code::is_nvidias));
    const char* noun = links_only_nvidias && !codes.empty() ? "target" : "component";
    for (Code& code : libraries_[index].codes) {
      for (size_t& loaded : code.loads) loaded += first_library;
      codes.push_back(std::move(code));
    }
    const std::vector<Machine> machines = machines_.machines_of(index, reached_machine(gpu_));
    const Judgement judgement(codes, machines, policy_of(check));
    append_once(report_, report_of(judgement, {false, noun}, whole_project));
    add_gpus_reached(judgement, gpus_reached_);
    has_gpus_ = has_gpus_ || !judgement.gpus.empty();
  }

  void summarise() {
    append(report_.findings, std::move(launches_.findings));
    const bool leaves_work =
        !outline_.later_targets.empty() || outline_.has_files || outline_.has_other_outputs;
    const bool tests_may_judge = facts_.has_tests && leaves_work && (has_gpus_ || !gpu_);
    if (plan_.is_strict() && !report_.judged && !tests_may_judge && !has_error(report_.findings))
      report_.findings.push_back(nothing_was_judged());
    if (has_error(report_.findings)) return;
    std::vector<std::string>& lines = report_.summary = describe_build(outline_);
    const bool some_is_unseen = !outline_.later_targets.empty() || outline_.has_files ||
                                has_external_code_ || facts_.has_unseen_links ||
                                (outline_.seen_targets.empty() && outline_.has_other_outputs);
    // What ran says more than what should.
    if (!gpus_reached_.empty() && (machines_.includes_named() || !launches_.judged))
      lines.push_back(describe_reach(gpus_reached_, some_is_unseen));
    launches_.summary.resize(launches_.summary.size() > 2 ? 1 : launches_.summary.size());
    append(lines, launches_.summary);
    if (plan_.is_cross_build && machines_.includes_local())
      lines.push_back(describe_skip(SkipReason::cross_build));
    if (gpu_ && !gpu_->usable) lines.push_back(describe_skip(SkipReason::no_gpu));
  }

  Plan& plan_;
  const CheckMachines& machines_;
  const ConfigureFacts& facts_;
  Report report_;
  BuildOutline outline_;
  bool has_external_code_ = false;
  std::vector<Audit> libraries_;  // of each check
  GpuJob job_;
  std::optional<GpuResults> gpu_;
  std::vector<DriverReply> replies_;
  Report launches_;
  std::vector<std::string> gpus_reached_;
  bool has_gpus_ = false;
};

}  // namespace

ProjectVerdict judge_project(Plan& plan, const CheckMachines& machines, const ConfigureFacts& facts,
                             Report so_far) {
  return ProjectJudge(plan, machines, facts, std::move(so_far)).run();
}

Report judge_unbuildable(const std::vector<Code>& codes, const Plan& plan,
                         const CheckMachines& machines) {
  const auto gpu = go_to_gpu(plan, machines, {});
  return judge(codes, machines.machines_of(0, reached_machine(gpu)));
}

}  // namespace cudacompat
