#include "probe/cmake/tests/probe_tests.hpp"

#include <algorithm>

#include "matrix/findings/probe_findings.hpp"
#include "matrix/findings/project_summary.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/code_rules.hpp"
#include "matrix/rules/image_choice.hpp"
#include "matrix/tables/errors.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/cmake/tests/build_probes.hpp"
#include "probe/launch/weigh_launches.hpp"

namespace cudacompat {
namespace {

Probe find_probe(const Plan& plan, const std::string& entry) {
  for (Probe& probe : entry_probes(plan)) {
    if (probe.name == entry) return std::move(probe);
  }
  throw InputError("the plan has no entry ", entry, "; run the configure again");
}

// Whether the list would pick one of the probe's images, and then be unable to load it.
bool fails_through(const Code& code, const Probe& probe, const Machine& machine) {
  return std::any_of(machine.gpus.begin(), machine.gpus.end(), [&](const Gpu& gpu) {
    const auto picks_it = [&](const Unit& unit) {
      const Image* picked = choose_image(unit.images, code.toolkit, gpu.capability).image;
      return picked != nullptr && lacking_from(probe.flag_set.images, {*picked}).empty();
    };
    return std::any_of(code.units.begin(), code.units.end(), picks_it) &&
           assess(code, target_gpu(machine, gpu)).fails();
  });
}

Report failures_through(const Plan& plan, const Probe& probe, const Machine& machine,
                        const std::vector<DriverReply>& replies) {
  for (const Check& check : plan.checks) {
    std::vector<Code> codes = plan.codes_for(check);
    for (Code& code : codes) {
      for (Unit& unit : code.units) unit.replies = replies;
      code.expected = {};
      code.is_background = code.is_background || !fails_through(code, probe, machine);
    }
    Report report = judge(codes, {machine}, policy_of(check));
    if (has_error(report.findings)) return report;
  }
  return {};
}

Report does_not_build(const std::string& complaint) {
  return {{}, {}, {probe_does_not_build(complaint, Severity::error)}};
}

}  // namespace

Report test_image(const TestContext& context, const std::string& entry) {
  const Probe probe = find_probe(context.plan, entry);
  const ProbeFile file =
      file_of(probe, context.plan, context.work, context.plan.compiler.value().own_bits);
  if (const auto complaint = complaint_about(file.path)) return does_not_build(*complaint);
  const std::vector<Image> made = images_in_probe(file.path);
  Report report{{describe_probe_images(made)}, {}, {}, {}, true};
  if (!are_same_images(probe.flag_set.images, made))
    report.findings = {compiler_made_other_images(probe.flag_set.images, made)};
  return report;
}

Report test_probe(const TestContext& context, const std::string& entry, int bits) {
  const Plan& plan = context.plan;
  const Probe probe = find_probe(plan, entry);
  const Code code = plan.code_of(probe.flag_set, "the probe");
  const ProbeFile file = file_of(probe, plan, context.work, bits);
  const bool is_required = plan.requires_bits(bits);
  if (const auto complaint = complaint_about(file.path)) {
    if (bits != other_bits(plan)) return does_not_build(*complaint);
    return {{}, {}, {width_does_not_build(bits, code.toolkit.value(), *complaint, is_required)}};
  }
  const auto gpu = context.go_to_gpu({{file}});
  if (auto report = context.without_gpu(gpu)) return *report;
  const ProbeOutput& output = gpu->probes.at(0);
  if (bits == 32 && (!output.driver_cuda || output.start_error == cuda_error::no_device)) {
    return {{},
            {},
            {no_driver_for_32_bits(gpu->machine, output.kernel.failure, output.driver_error(),
                                   is_required)}};
  }
  const auto outcomes =
      weigh_launches(code, gpu->machine, output,
                     {file.is_program, is_required ? Severity::error : Severity::note});
  Report report = launch_report(outcomes, code, gpu->machine, file.is_program);
  if (is_required)
    append(report,
           failures_through(plan, probe, gpu->machine, replies_from(outcomes, gpu->machine)));
  if (report.judged || has_error(report.findings)) return report;
  if (report.findings.empty())
    report.summary.push_back(skipped_unused_entry(probe.flag_set.images));
  if (!is_required) report.summary = {describe_skip(SkipReason::width_not_required)};
  return report;
}

Report test_other_width(const TestContext& context) {
  return test_probe(context, entry_probes(context.plan).at(0).name, other_bits(context.plan));
}

Report test_coverage(const TestContext& context) {
  const Plan& plan = context.plan;
  const std::vector<Probe> probes = list_probes(plan);
  if (probes.empty()) return context.strictly({{describe_skip(SkipReason::no_cuda_found)}});
  GpuJob job;
  for (const Probe& probe : probes) {
    job.probes.push_back(file_of(probe, plan, context.work, plan.compiler.value().own_bits));
    if (const auto complaint = complaint_about(job.probes.back().path))
      return does_not_build(*complaint);
  }
  const auto gpu = context.go_to_gpu(job);
  Report report = context.unreached(gpu);
  std::vector<std::vector<DriverReply>> replies;
  for (size_t index = 0; gpu && index < gpu->probes.size(); ++index) {
    const Code code = plan.code_of(probes[index].flag_set, "the probe");
    const bool through_runtime = job.probes[index].is_program;
    const auto outcomes = weigh_launches(code, gpu->machine, gpu->probes[index], {through_runtime});
    replies.push_back(replies_from(outcomes, gpu->machine));
    append_once(report, launch_report(outcomes, code, gpu->machine, through_runtime));
  }
  for (size_t check = 0; check < plan.checks.size(); ++check) {
    std::vector<Code> codes = plan.codes_for(plan.checks[check]);
    for (size_t index = 0; index < replies.size(); ++index)
      add_replies(codes, plan, probes[index].flag_set_index, replies[index]);
    const std::vector<Machine> machines = context.machines.machines_of(check, reached_machine(gpu));
    append_once(report, report_of(Judgement(codes, machines, policy_of(plan.checks[check])),
                                  {false, "target"}));
  }
  return context.strictly(std::move(report));
}

}  // namespace cudacompat
