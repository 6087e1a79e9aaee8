#include "matrix/rules/judge.hpp"

#include <algorithm>

#include "matrix/findings/machine_findings.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/buildable.hpp"
#include "matrix/rules/failure_findings.hpp"
#include "matrix/rules/phrases.hpp"
#include "matrix/rules/unit_findings.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

bool same_model(const Gpu& a, const Gpu& b) {
  return a.capability == b.capability && a.name == b.name;
}

// Eight equal boards get one finding, which names them all.
std::string label_of(const Gpu& gpu, const Machine& machine) {
  if (machine.described) return describe(gpu);
  std::vector<size_t> indices;
  for (size_t i = 0; i < machine.gpus.size(); ++i) {
    if (same_model(machine.gpus[i], gpu)) indices.push_back(i);
  }
  return concat(indices.size() == 1 ? "GPU " : "GPUs ", join(indices, ", "), ", ", describe(gpu));
}

bool is_first_of_model(const Gpu& gpu, const Machine& machine) {
  return &gpu == &*std::find_if(machine.gpus.begin(), machine.gpus.end(),
                                [&](const Gpu& other) { return same_model(gpu, other); });
}

class Judge {
 public:
  Judge(const std::vector<Machine>& machines, const JudgeOptions& options)
      : machines_(machines), options_(options) {}

  Report run(const std::vector<Code>& codes) {
    for (size_t index = 0; index < machines_.size(); ++index) admit(index, codes);
    for (const Code& code : codes) judge_code(code);
    return std::move(report_);
  }

 private:
  bool runs_on(const Code& code, const Gpu& gpu, const Machine& machine) const {
    return !assess(code, gpu, machine, options_.allow_partial).fails();
  }

  bool all_would_run(const std::vector<Code>& codes, const Machine& machine) const {
    if (codes.empty() || machine.gpus.empty() || !machine.driver.is_known()) {
      return false;
    }
    return std::all_of(codes.begin(), codes.end(), [&](const Code& code) {
      return std::all_of(machine.gpus.begin(), machine.gpus.end(),
                         [&](const Gpu& gpu) { return runs_on(code, gpu, machine); });
    });
  }

  void admit(size_t index, const std::vector<Code>& codes) {
    const Machine& machine = machines_[index];
    Diagnosis diagnosis = diagnose(machine, options_.require_gpu);
    auto findings = machine_findings(machine, diagnosis);
    for (Finding& finding : findings) finding.machine_id = machine.id;
    if (diagnosis.state == MachineState::usable) usable_.push_back(index);
    if (diagnosis.state == MachineState::broken && all_would_run(codes, machine)) {
      findings.front().explanation +=
          " The build is not the cause: its toolkit and architectures are fine for this GPU and "
          "driver version.";
    }
    append(report_.findings, std::move(findings));
  }

  // A board that the toolkit cannot target, beside one that works, is there for the display.
  bool is_display_board(const Code& code, const Gpu& gpu, const Machine& machine) const {
    return !machine.described && is_dropped_by(code.toolkit, gpu.capability) &&
           std::any_of(machine.gpus.begin(), machine.gpus.end(), [&](const Gpu& other) {
             return !is_dropped_by(code.toolkit, other.capability);
           });
  }

  std::vector<Seat> seats_for(const Code& code) const {
    std::vector<Seat> seats;
    for (const size_t index : usable_) {
      const Machine& machine = machines_[index];
      for (const Gpu& gpu : machine.gpus) {
        if (is_first_of_model(gpu, machine) && !is_display_board(code, gpu, machine)) {
          seats.push_back({&machine, &gpu});
        }
      }
    }
    return seats;
  }

  void judge_code(const Code& code) {
    FixFinder fixes(code, seats_for(code), options_.allow_partial);
    if (auto unbuildable = find_unbuildable(code)) {
      unbuildable->fixes = fixes.for_unbuildable_list();
      report_.findings.push_back(std::move(*unbuildable));
      return;
    }
    for (const size_t index : usable_) {
      for (const Gpu& gpu : machines_[index].gpus) judge_seat(code, index, gpu, fixes);
    }
  }

  void judge_seat(const Code& code, size_t index, const Gpu& gpu, FixFinder& fixes) {
    const Machine& machine = machines_[index];
    const Assessment assessment = assess(code, gpu, machine, options_.allow_partial);
    if (!code.units.empty() || assessment.fails()) add_coverage(code, index, gpu, assessment);
    if (!is_first_of_model(gpu, machine)) return;
    const Situation situation{code, machine, gpu, label_of(gpu, machine), assessment, fixes};
    Report found{{}, {}, failure_findings(situation)};
    append(found.findings, unit_findings(situation));
    if (assessment.support == Support::jit) refuse_if_jit_is_broken(found, code, machine);
    if (is_display_board(code, gpu, machine)) excuse_display_board(found.findings);
    for (Finding& finding : found.findings) {
      // One that states no facts holds wherever there is such a GPU.
      if (!finding.facts.empty()) finding.machine_id = machine.id;
    }
    append(report_, std::move(found));
  }

  static void refuse_if_jit_is_broken(Report& found, const Code& code, const Machine& machine) {
    if (!lacks_ptx_compiler(machine)) return;
    std::optional finding = ptx_compiler_finding(machine);
    finding->severity = Severity::error;
    finding->headline = concat(code.subject, " needs JIT, but ", finding->headline);
    found.findings.insert(found.findings.begin(), std::move(*finding));
  }

  static void excuse_display_board(std::vector<Finding>& findings) {
    for (Finding& finding : findings) {
      if (finding.severity != Severity::error) continue;
      finding.severity = Severity::warning;
      finding.explanation += " That is fine if this board only drives a display.";
      finding.fixes = {{"leave this GPU out of CUDA_VISIBLE_DEVICES"}};
    }
  }

  void add_coverage(const Code& code, size_t index, const Gpu& gpu, const Assessment& assessment) {
    Coverage row{code.subject, gpu, assessment.support, {}, {}, index};
    const Image* picked = assessment.units.choice.image;
    if (picked != nullptr && assessment.support != Support::none) row.image = *picked;
    const bool a_driver_will_do = assessment.driver_fault != DriverFault::none_will_do &&
                                  (picked != nullptr || assessment.units.support != Support::none);
    if (a_driver_will_do) row.min_driver = assessment.oldest_driver.version;
    report_.judged = report_.judged || assessment.support != Support::unknown;
    report_.coverage.push_back(std::move(row));
  }

  const std::vector<Machine>& machines_;
  const JudgeOptions& options_;
  std::vector<size_t> usable_;
  Report report_;
};

}  // namespace

Report judge(const std::vector<Code>& codes, const std::vector<Machine>& machines,
             const JudgeOptions& options) {
  return Judge(machines, options).run(codes);
}

}  // namespace cudacompat
