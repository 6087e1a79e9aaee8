#include "probe/cmake/configure/configure.hpp"

#include <algorithm>
#include <array>

#include "matrix/findings/toolchain_findings.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/rules/list_rules.hpp"
#include "probe/cmake/configure/answer.hpp"
#include "probe/cmake/configure/host_compiler.hpp"
#include "probe/cmake/configure/judge_project.hpp"
#include "probe/cmake/configure/prebuilt_libraries.hpp"
#include "probe/cmake/configure/settings.hpp"
#include "probe/cmake/configure/stamps.hpp"
#include "probe/cmake/configure/toolkit_mix.hpp"
#include "probe/cmake/request/target_flags.hpp"
#include "probe/cmake/tests/locations.hpp"
#include "probe/cmake/tests/test_list.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

bool knows_family_targets(const std::string& cmake_version) {
  std::array<int, 3> version{};
  const auto parts = split(cmake_version, ".-");
  for (size_t index = 0; index < version.size() && index < parts.size(); ++index) {
    version[index] = parse_number(parts[index]).value_or(0);
  }
  return version >= (version[0] < 4 ? std::array{3, 31, 8} : std::array{4, 0, 2});
}

std::optional<Finding> check_family_targets(const Request& request) {
  const std::string version = request.project.text("CMAKE_VERSION");
  const std::string list = request.cuda_folder().text("CMAKE_CUDA_ARCHITECTURES");
  for (const std::string& entry : split(list, ";")) {
    const auto arch = parse_arch(entry.substr(0, entry.find('-')));
    if (arch && arch->variant == Variant::family && !knows_family_targets(version))
      return cmake_refuses_family(version, *arch, list);
  }
  return std::nullopt;
}

class Configure {
 public:
  explicit Configure(const fs::path& work)
      : work_(work),
        request_(parse_request(read_file(work / "request"))),
        graph_(request_),
        plan_(read_settings(request_)),
        machines_(plan_) {}

  Answer before_cuda() {
    plan_.checks.resize(1);
    plan_.checks.front().named_targets.clear();
    plan_.checks.front().intended.reset();
    make_plan(true);
    if (!toolchain_) return {};
    check_host();
    const std::vector<Code> codes = plan_.codes_for(plan_.checks.front());
    if (!can_be_built(codes.at(0))) append(report_, judge_unbuildable(codes, plan_, machines_));
    add(check_family_targets(request_));
    remove_where(report_.findings,
                 [](const Finding& finding) { return finding.severity != Severity::error; });
    return {report_};
  }

  Answer now() {
    make_plan(true);
    judge(false);
    return {report_, plan_.is_strict()};
  }

  Answer at_end() {
    make_plan(request_.project.find("CMAKE_CUDA_COMPILER").has_value());
    plan_.has_all_its_targets = !notes_.described_as.empty();
    const std::string wanted = request_.project.text("CUDACOMPAT_TESTS");
    const bool has_tests =
        !plan_.checks.empty() && (wanted.empty() || is_cmake_true(wanted)) && may_have_tests(plan_);
    const bool saw_no_gpu = !plan_.checks.empty() && judge(has_tests);
    if (has_tests) {
      // Left alone if it is the same, so that the probes are not built again.
      const std::string text = write_plan(plan_);
      if (try_read_file(work_ / "plan") != text) write_file_atomically(work_ / "plan", text);
      write_test_script(work_, saw_no_gpu);
    }
    return {report_,
            plan_.is_strict(),
            has_tests,
            has_tests && plan_.compiler,
            has_tests ? locations_to_evaluate(plan_) : "",
            preflight_stamps(graph_, plan_, notes_)};
  }

 private:
  void add(std::optional<Finding> finding) {
    if (finding) report_.findings.push_back(std::move(*finding));
  }

  std::vector<std::string> folder_flags() const {
    return folder_choice(request_, request_.cuda_folder()).flags.relevant;
  }

  // An unknown compiler may well work, so it is no reason to stop.
  void make_plan(bool has_compiler) {
    try {
      if (has_compiler) toolchain_.emplace(request_.project, work_, folder_flags());
    } catch (const InputError& error) {
      add(compiler_not_understood(error.what()));
    }
    notes_ = plan_targets(request_, graph_, toolchain_ ? &*toolchain_ : nullptr, plan_);
    keep_cuda_libraries(plan_, work_);
  }

  void check_host() {
    add(check_host_compiler(request_.project, *toolchain_,
                            toolchain_->with_base_flags(folder_flags())));
  }

  // The targets that hold or link checked CUDA sources.
  std::vector<size_t> cuda_users() const {
    const auto counts = [&](size_t index) {
      return plan_.targets[index].has_cuda_sources && plan_.is_checked(index);
    };
    std::vector<size_t> users;
    for (size_t index = 0; index < notes_.described_as.size(); ++index) {
      const std::vector<size_t>& links = plan_.targets[index].links;
      if (counts(index) || std::any_of(links.begin(), links.end(), counts))
        users.push_back(notes_.described_as[index]);
    }
    return users;
  }

  // True unless it came to a usable GPU.
  bool judge(bool has_tests) {
    if (toolchain_) {
      check_host();
      add(check_toolkit_mix(request_, graph_, cuda_users(), *toolchain_));
    }
    ProjectVerdict verdict =
        judge_project(plan_, machines_,
                      {work_, has_tests, notes_.has_unseen_links || notes_.has_generated_sources},
                      std::move(report_));
    report_ = std::move(verdict.report);
    return !verdict.found_gpu;
  }

  fs::path work_;
  Request request_;
  TargetGraph graph_;
  Plan plan_;
  CheckMachines machines_;
  std::optional<Toolchain> toolchain_;
  PlanNotes notes_;
  Report report_;
};

}  // namespace

void check_before_cuda(const fs::path& work) { write_answer(work, Configure(work).before_cuda()); }

void judge_now(const fs::path& work) { write_answer(work, Configure(work).now()); }

void check_project(const fs::path& work) { write_answer(work, Configure(work).at_end()); }

}  // namespace cudacompat
