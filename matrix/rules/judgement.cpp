#include "matrix/rules/judgement.hpp"

#include <algorithm>
#include <set>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/list_rules.hpp"

namespace cudacompat {
namespace {

// A gap on a GPU says more than that the same code has a narrower list.
void drop_what_gaps_say(const std::vector<GpuAssessment>& gpus, size_t code,
                        std::vector<Problem>& problems) {
  remove_where(problems, [&](const Problem& problem) {
    return problem.cause == Cause::narrower_than_target &&
           std::any_of(gpus.begin(), gpus.end(), [&](const GpuAssessment& gpu) {
             return gpu.codes[code].find(Cause::no_image) != nullptr;
           });
  });
}

}  // namespace

Judgement::Judgement(const std::vector<Code>& codes, const std::vector<Machine>& machines,
                     Policy policy)
    : assessor(codes, std::move(policy)), machines(machines) {
  for (const Machine& machine : machines) {
    diagnoses.push_back(diagnose(machine, assessor.policy().require_gpu && machine.is_local));
    for (const TargetGpu& target : target_gpus(machine, diagnoses.back())) {
      gpus.push_back(assessor.assess(target));
    }
  }
  anywhere = assessor.assess({});
  for (size_t index = 0; index < codes.size(); ++index) {
    Assessment& assessment = anywhere.codes[index];
    // With a GPU these were weighed there, for the variant that it loads.
    if (!gpus.empty() || !assessment.counts) assessment.problems.clear();
    assessment.counts = !codes[index].is_background;
    append(assessment.problems, list_problems(codes[index], assessor.policy()));
    drop_what_gaps_say(gpus, index, assessment.problems);
  }
  const DeviceCodeKind kind = device_code_in(codes);
  lacks_device_code = kind == DeviceCodeKind::none && assessor.policy().expects_device_code;
  code_is_unseen = kind == DeviceCodeKind::unseen;
}

bool Judgement::judged() const {
  return std::any_of(gpus.begin(), gpus.end(), [](const GpuAssessment& gpu) { return gpu.judged; });
}

bool Judgement::would_run_on(const Machine& broken) const {
  if (assessor.codes().empty() || broken.gpus.empty() || !broken.driver.is_known()) return false;
  return !anywhere.fails() &&
         std::none_of(broken.gpus.begin(), broken.gpus.end(), [&](const Gpu& gpu) {
           return assessor.assess(target_gpu(broken, gpu)).fails();
         });
}

}  // namespace cudacompat
