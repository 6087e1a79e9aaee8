#include "probe/cmake/tests/probe_tests.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/assessment.hpp"
#include "matrix/rules/phrases.hpp"
#include "matrix/tables/errors.hpp"
#include "probe/binary/read_units.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/plan/launch_findings.hpp"
#include "probe/plan/probe_findings.hpp"
#include "probe/cmake/probes.hpp"

namespace cudacompat {
namespace {

Probe find_probe(const Plan& plan, const std::string& entry) {
  for (Probe& probe : entry_probes(plan)) {
    if (probe.name == entry) return std::move(probe);
  }
  throw InputError("the plan has no entry ", entry, "; run the configure again");
}

// The failure of a target whose list would pick this probe's image and then be unable to load it.
Report failures_through(const Plan& plan, const Probe& probe, const Machine& machine) {
  for (const PlannedTarget* target : plan.checked_targets()) {
    const Code code = plan.code_of(*target);
    for (const Gpu& gpu : machine.gpus) {
      const Assessment assessment = assess(code, gpu, machine);
      const Image* picked = assessment.units.choice.image;
      if (assessment.fails() && picked && lacking_from(probe.flag_set.images, {*picked}).empty()) {
        return judge({code}, {machine});
      }
    }
  }
  return {};
}

// A width that is not required may fail.
Report as_skip(Report report) {
  if (!has_error(report.findings)) return report;
  for (Finding& finding : report.findings) finding.severity = Severity::note;
  report.summary = {"skipped: this width does not work here, and BITS does not require it"};
  report.judged = false;
  return report;
}

Report weigh_entry(const Plan& plan, const Probe& probe, const Machine& machine,
                   const ProbeOutput& output) {
  LaunchVerdict verdict =
      weigh_probe_run(plan.code_of(probe.flag_set, "the probe"), machine, output);
  Report report = std::move(verdict.report);
  if (!verdict.overrules) {
    Report failures = failures_through(plan, probe, machine);
    if (has_error(failures.findings)) append(report, std::move(failures));
  }
  if (!report.judged && report.findings.empty()) {
    report.summary = {concat("skipped: ", describe(probe.flag_set.images),
                             " cannot run here, and the whole list would not pick it")};
  }
  return report;
}

}  // namespace

Report test_image(const TestContext& context, const std::string& entry) {
  const Probe probe = find_probe(context.plan, entry);
  const auto program = probe_program(context.work, entry, context.plan.project.own_bits());
  if (const auto complaint = complaint_about(program))
    return {{}, {}, {probe_does_not_build(*complaint)}};
  std::vector<Image> made;
  for (const Unit& unit : read_units(program)) {
    if (unit.role == UnitRole::own) append(made, unit.images);
  }
  Report report{{"the probe holds " + describe(made)}};
  if (auto mismatch = compare_images(probe.flag_set.images, made)) report.findings = {*mismatch};
  report.judged = true;
  return report;
}

Report test_probe(const TestContext& context, const std::string& entry, int bits) {
  const Plan& plan = context.plan;
  const auto program = probe_program(context.work, entry, bits);
  if (const auto complaint = complaint_about(program)) {
    return {{},
            {},
            {bits == plan.project.own_bits() ? probe_does_not_build(*complaint)
                                             : width_does_not_build(plan, bits, *complaint)}};
  }
  const auto visited = context.try_visit({{}, {program}});
  if (auto report = context.without_gpu(visited)) return *report;
  const ProbeOutput output = read_probe_output(visited->runs.at(0));
  if (bits == 32 && (!output.driver_cuda || output.start_error == cuda_error::no_device)) {
    return {{}, {}, {no_driver_for_32_bits(plan, visited->machine, output)}};
  }
  Report report = weigh_entry(plan, find_probe(plan, entry), visited->machine, output);
  return plan.requires_bits(bits) ? report : as_skip(std::move(report));
}

Report test_coverage(const TestContext& context) {
  const Plan& plan = context.plan;
  const std::vector<size_t> flag_sets = wholly_probed(plan);
  Errand errand;
  for (const size_t flag_set : flag_sets) {
    errand.programs.push_back(
        probe_program(context.work, list_probe(plan, flag_set).name, plan.project.own_bits()));
    if (const auto complaint = complaint_about(errand.programs.back()))
      return {{}, {}, {probe_does_not_build(*complaint)}};
  }
  const auto visited = context.try_visit(errand);
  const auto no_gpu = context.without_gpu(visited);
  Report report = no_gpu && any_includes_local(context.audiences) ? *no_gpu : Report{};
  std::set<size_t> proven;
  for (size_t i = 0; !no_gpu && i < flag_sets.size(); ++i) {
    const Code code = plan.code_of(plan.flag_sets[flag_sets[i]], "the probe");
    LaunchVerdict verdict =
        weigh_probe_run(code, visited->machine, read_probe_output(visited->runs.at(i)));
    if (verdict.overrules) proven.insert(flag_sets[i]);
    append(report, std::move(verdict.report));
  }
  append(report, judge_plan(plan, context.audiences, no_gpu ? nullptr : &visited->machine, proven));
  drop_repeated_findings(report);
  return report;
}

}  // namespace cudacompat
