#include "probe/cmake/configure/configure.hpp"

#include <algorithm>

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cmake/configure/answer.hpp"
#include "probe/cmake/configure/cmake_quirks.hpp"
#include "probe/cmake/configure/host_compiler.hpp"
#include "probe/cmake/configure/kernel_check.hpp"
#include "probe/cmake/configure/planner.hpp"
#include "probe/cmake/configure/stamps.hpp"
#include "probe/cmake/configure/summary.hpp"
#include "probe/cmake/configure/toolkit_mix.hpp"
#include "probe/plan/judge_plan.hpp"
#include "probe/plan/launch_findings.hpp"
#include "probe/plan/test_names.hpp"
#include "probe/plan/visit.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

class Configure {
 public:
  explicit Configure(const fs::path& work)
      : work_(work), request_(read_request(work)), graph_(request_), plan_{request_.project} {
    plan_.checks = request_.checks;
    audiences_ = read_audiences(plan_);
  }

  Answer before_cuda() {
    for (Check& check : plan_.checks) check.keywords.add("TARGETS", "").add("ARCHITECTURES", "");
    plan_.checks.resize(1);
    if (!start_toolchain()) return {};
    check_host();
    planner_->run();
    // The machine matters only for the wording of a fix.
    if (!planner_->review(ListFindings(plan_, {})).empty()) {
      look_at_machine({});
      add(planner_->review(ListFindings(plan_, all_machines())));
    }
    add(check_list_for_enable_language(request_));
    return {{{}, {}, report_.findings}};
  }

  Answer whole(bool with_tests) {
    if (!start_toolchain()) return {report_};
    planner_->run();
    if (!plan_.checks.empty()) judge_build();
    if (!with_tests) return {report_};
    save_plan();
    return {report_, test_names(plan_), preflight_stamps(request_, graph_, plan_)};
  }

 private:
  void add(std::vector<Finding> findings) { append(report_.findings, std::move(findings)); }

  std::vector<std::string> folder_flags() const {
    return folder_choice(request_.cuda_folder()).flags.relevant;
  }

  // An unknown compiler may well work, so it is no reason to stop.
  bool start_toolchain() {
    try {
      toolchain_.emplace(plan_, work_, folder_flags());
    } catch (const InputError& error) {
      add({{FindingCode::not_judged, Severity::warning,
            concat("nothing was checked: ", error.what())}});
      return false;
    }
    planner_.emplace(request_, graph_, *toolchain_, plan_);
    return true;
  }

  void check_host() {
    auto finding =
        check_host_compiler(plan_, *toolchain_, toolchain_->with_base_flags(folder_flags()));
    if (finding) add({std::move(*finding)});
  }

  // The machine is never cached: drivers change between configures.
  void look_at_machine(const fs::path& fatbin) {
    if (!any_includes_local(audiences_) || plan_.project.is_cross_compiling()) return;
    visit_ = visit(plan_.project, {fatbin});
    if (visit_->fault) add({*visit_->fault});
  }

  const Machine* local() const { return visit_ && !visit_->fault ? &visit_->machine : nullptr; }

  std::vector<Machine> all_machines() const {
    std::vector<Machine> machines;
    for (const Audience& audience : audiences_) {
      for (Machine& machine : audience.machines(local())) machines.push_back(std::move(machine));
    }
    return machines;
  }

  std::vector<size_t> cuda_users() const {
    std::vector<bool> checked(request_.targets.size());
    for (const PlannedTarget& target : plan_.targets) {
      if (target.is_real && plan_.is_checked(target))
        checked[graph_.find(target.name).value()] = true;
    }
    std::vector<size_t> users;
    for (size_t i = 0; i < checked.size(); ++i) {
      const auto linked = checked[i] ? std::vector{i} : graph_.linked_by(i).targets;
      if (request_.targets[i].is_compiled() &&
          std::any_of(linked.begin(), linked.end(), [&](size_t other) { return checked[other]; })) {
        users.push_back(i);
      }
    }
    return users;
  }

  void judge_build() {
    check_host();
    add(check_toolkit_mix(request_, graph_, cuda_users(), *toolchain_));
    const bool toolchain_works = !has_error(report_.findings);
    const CompiledKernel kernel =
        toolchain_works ? compile_kernel(plan_, *toolchain_) : CompiledKernel{};
    add(kernel.findings);
    look_at_machine(kernel.fatbin);
    add(planner_->review(ListFindings(plan_, all_machines())));
    if (!kernel.fatbin.empty()) add(check_required_widths(plan_, *toolchain_));
    judge_coverage(!kernel.fatbin.empty());
  }

  void judge_coverage(bool launched) {
    LaunchVerdict launches;
    if (launched && local() != nullptr && visit_->usable) {
      const Code code = plan_.code_of(plan_.flag_sets[plan_.probed.front()], "the probe");
      launches = weigh_driver_launches(code, visit_->machine, visit_->kernel);
    }
    std::set<size_t> proven;
    if (launches.overrules) proven.insert(plan_.probed.front());
    append(report_, judge_plan(plan_, audiences_, local(), proven));
    if (!has_error(report_.findings)) report_.summary = describe_build(plan_);
    // What ran says more than what should.
    const bool only_local = all_machines().size() == audiences_.size() && launches.report.judged;
    if (!only_local) append(report_, {describe_coverage(report_)});
    if (has_error(report_.findings) || launches.report.summary.size() > 2) {
      launches.report.summary.resize(has_error(report_.findings) ? 0 : 1);
    }
    append(report_, std::move(launches.report));
    say_what_was_skipped();
    drop_repeated_findings(report_);
  }

  void say_what_was_skipped() {
    if (!any_includes_local(audiences_) || has_error(report_.findings)) return;
    if (plan_.project.is_cross_compiling()) {
      report_.summary.emplace_back(
          "cross-compiling, so the checks that need a GPU are skipped; name the target's with "
          "GPUS");
    } else if (local() != nullptr && !visit_->usable) {
      for (Finding& finding : report_.findings) {
        if (!is_about_machine(finding.code)) continue;
        finding.headline = "skipped the checks that need a GPU: " + finding.headline;
      }
    }
  }

  // Left alone if it is the same, so that the probes are not built again.
  void save_plan() const {
    const std::string text = write_plan(plan_);
    if (try_read_file(work_ / "plan") != text) write_file_atomically(work_ / "plan", text);
  }

  fs::path work_;
  Request request_;
  TargetGraph graph_;
  Plan plan_;
  std::vector<Audience> audiences_;
  std::optional<Toolchain> toolchain_;
  std::optional<Planner> planner_;
  std::optional<Visit> visit_;
  Report report_;
};

}  // namespace

void check_before_cuda(const fs::path& work) { write_answer(work, Configure(work).before_cuda()); }

void judge_now(const fs::path& work) { write_answer(work, Configure(work).whole(false)); }

void check_project(const fs::path& work) { write_answer(work, Configure(work).whole(true)); }

}  // namespace cudacompat
