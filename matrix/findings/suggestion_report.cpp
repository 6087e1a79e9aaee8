#include "matrix/findings/suggestion_report.hpp"

#include <algorithm>

#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/list_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

std::vector<Machine> machines_of(const std::vector<TargetGpu>& gpus) {
  std::vector<Machine> machines;
  for (const TargetGpu& target : gpus) {
    const Machine& from = *target.machine;
    machines.push_back({from.hosts, from.os, from.driver, {*target.gpu}, {}, from.described});
  }
  return machines;
}

std::string setting_of(const ArchList& list) {
  return list.spelling == Spelling::nvcc ? to_string(list) : how_to_set(list, {});
}

Report describe_build(const SuggestedBuild& build, bool toolkit_given) {
  const std::vector<Machine> machines = machines_of(build.gpus);
  const std::vector<Code> codes{code_of(build.list, build.toolkit, to_string(build.list))};
  const Judgement judgement(codes, machines);
  Report report = report_of(judgement);
  report.summary = {
      concat("For ", gpu_names(build.gpus), ", with ",
             toolkit_given ? concat("CUDA ", build.toolkit) : describe_toolkits(build.toolkits),
             ':'),
      setting_of(build.list)};
  report.tables = support_tables(judgement);
  for (Table& table : report.tables) table.title += concat(", with CUDA ", build.toolkit);
  return report;
}

// `free` is the suggestion with a free choice of toolkits.
Finding toolkit_finding(std::string headline, const Suggestion& free) {
  std::vector<Fact> facts;
  std::vector<std::string> parts;
  for (const SuggestedBuild& build : free.builds) {
    facts.push_back({describe_toolkits(build.toolkits), gpu_names(build.gpus)});
    parts.push_back(concat(describe_toolkits(build.toolkits), " and ", setting_of(build.list)));
  }
  return {FindingCode::arch_unsupported,
          Severity::error,
          std::move(headline),
          std::move(facts),
          "A toolkit serves a GPU natively if it has machine code for it and its runtime starts on "
          "that GPU's driver.",
          {{parts.size() > 1
                ? concat("make ", parts.size(), " builds: one with ", join(parts, "; one with "))
                : concat("build with ", parts.front())}}};
}

// No list helps here, so the GPU's own target is judged to learn what does.
std::vector<Finding> hopeless_findings(const TargetGpu& target) {
  const Arch own{target.gpu->capability.number};
  const auto toolkits = toolkits_supporting(own);
  const Version toolkit = toolkits.empty() ? released_toolkits().back() : toolkits.front();
  return judge({code_of({{{own, true, false}}}, toolkit, "machine code")}, machines_of({target}))
      .findings;
}

}  // namespace

Report suggestion_report(const Suggestion& suggestion, const std::vector<Machine>& machines,
                         std::optional<Version> toolkit, Spelling spelling) {
  Report report;
  bool has_jetson = false;
  for (const SuggestedBuild& build : suggestion.builds) {
    append(report, describe_build(build, toolkit.has_value()));
    for (const TargetGpu& target : build.gpus)
      has_jetson = has_jetson || is_tegra(target.gpu->capability);
  }
  if (!toolkit && has_jetson) {
    report.summary.emplace_back(
        "A Jetson takes the toolkit of its JetPack: give it with --toolkit.");
  }
  if (!suggestion.one_list_serves_all()) {
    const Suggestion free = toolkit ? suggest(machines, {}, spelling) : suggestion;
    if (toolkit && suggestion.unserved.size() > free.unserved.size()) {
      report.findings.push_back(toolkit_finding(
          concat("CUDA ", *toolkit, " cannot serve ", gpu_names(suggestion.unserved), " natively"),
          free));
    } else if (suggestion.builds.size() > 1) {
      report.findings.push_back(toolkit_finding("no single toolkit serves all these GPUs", free));
    }
    for (const TargetGpu& target : toolkit&& free.unserved.size() > suggestion.unserved.size()
                                       ? suggestion.unserved
                                       : free.unserved) {
      append(report.findings, hopeless_findings(target));
    }
  }
  append(report.findings, judge({}, machines).findings);
  return report;
}

}  // namespace cudacompat
