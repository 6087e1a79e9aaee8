#include "matrix/rules/code_rules.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/driver_rules.hpp"
#include "matrix/rules/needs.hpp"

namespace cudacompat {
namespace {

// An error that is not about single units keeps all of the code from running.
void add_whole(std::vector<Problem> problems, Assessment& result) {
  for (Problem& problem : problems) {
    if (problem.severity == Severity::error) {
      result.support = result.effect = Support::none;
      result.runs = false;
      result.image = nullptr;
    }
    result.problems.push_back(std::move(problem));
  }
}

void add_driver_needs(const ContainerStart& start, Version images_need, bool only_nvrtc,
                      Assessment& result) {
  const Code& code = *result.code;
  const TargetGpu& target = start.inside;
  CallNeeds calls = call_needs(code, target, only_nvrtc);
  const Version cuda = std::max({images_need, calls.cuda_to_start, start.cuda_needed});
  const Driver oldest = oldest_driver(code, target, cuda);
  Cause fault = driver_fault(code, target, oldest);
  const Problem* gap = result.find(Cause::no_image);
  const bool nothing_fits = result.support == Support::none && gap != nullptr;
  if (!nothing_fits && fault != Cause::no_driver_will_do) {
    result.starts_from = oldest;
    result.oldest_driver =
        calls.cuda_for_all <= cuda ? oldest : oldest_driver(code, target, calls.cuda_for_all);
  }
  // With no driver given, a missing image is the cause, and no driver would cure it.
  if (nothing_fits && fault == Cause::no_driver_will_do) fault = Cause::none;
  if (fault != Cause::none) {
    result.problems.clear();  // the driver comes first: under it, no image is even looked at
    return add_whole({{fault, Severity::error, Intent::none, {}, nullptr, {}, 0, oldest}}, result);
  }
  const Cause doubt = driver_doubt(code, target, oldest);
  if (doubt != Cause::none) result.problems.push_back({doubt, Severity::warning});
  add_whole(std::move(calls.problems), result);
}

// A file with no device code runs if its needs are met. NVRTC compiles for the GPU at run time.
void assume_it_runs(Assessment& result) {
  result.runs = result.code->needs.nvrtc.has_value();
  result.support = result.runs ? Support::jit : Support::native;
  result.effect = Support::native;
}

// The rules above give the severity for a GPU and a library that the user relies on.
void apply_circumstances(const TargetGpu& target, Assessment& result) {
  const bool is_optional = result.code->provenance == Provenance::nvidia_optional;
  if (is_optional) {
    const bool cannot_run = result.support == Support::none;
    result.problems.clear();
    if (cannot_run) result.problems.push_back({Cause::no_image, Severity::note, Intent::nvidia});
    result.effect = Support::native;
    result.oldest_driver = result.starts_from = {};
  }
  const bool is_display = is_display_board(target, result.code->toolkit);
  if (!is_display && !result.code->is_hypothetical) return;
  for (Problem& problem : result.problems) {
    if (problem.severity != Severity::error) continue;
    problem.severity = Severity::warning;
    if (is_display) problem.intent = Intent::display_board;
  }
}

}  // namespace

Assessment assess_code(const Code& code, const ContainerStart& start,
                       const std::vector<Choice>& choices, const GapContext& context,
                       const Policy& policy, bool only_nvrtc) {
  const TargetGpu& target = start.inside;
  Assessment result{&code};
  if (target.gpu == nullptr) {
    if (code.provenance != Provenance::nvidia_optional)
      result.problems = link_problems(code, target, policy);
    return result;
  }
  result.driver_cuda = target.driver.cuda.value_or(Version{});
  const Version images_need = weigh_units(choices, target, context, result);
  if (code.units.empty()) assume_it_runs(result);
  if (!result.excused) {
    add_driver_needs(start, images_need, only_nvrtc, result);
    const auto is_error = [](const Problem& problem) {
      return problem.severity == Severity::error;
    };
    std::vector<Problem> outer = start.problems;
    if (auto platform = platform_problem(code, target)) outer.push_back(*platform);
    // Where the file or its container cannot start, nothing in it is looked at.
    if (std::any_of(outer.begin(), outer.end(), is_error)) {
      result.problems.clear();
    } else {
      append(outer, link_problems(code, target, policy));
    }
    add_whole(std::move(outer), result);
  }
  apply_circumstances(target, result);
  return result;
}

Assessment assess(const Code& code, const TargetGpu& target) {
  const Policy policy;
  return assess_code(code, {target}, choose_images(code, target), {policy.allow_partial}, policy,
                     false);
}

}  // namespace cudacompat
