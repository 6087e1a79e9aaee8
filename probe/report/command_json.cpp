#include "probe/report/command_json.hpp"

#include <algorithm>

#include "matrix/findings/judgement_report.hpp"
#include "matrix/lists/spell_list.hpp"
#include "probe/report/json_values.hpp"

namespace cudacompat {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

template <typename Items>
Json names_of(const Items& items) {
  return array_of(items, [](const auto& item) { return to_string(item); });
}

Json gpu_as_json(const Gpu& gpu) { return {{"gpu", gpu.name}, {"cc", to_string(gpu.capability)}}; }

Json machine_as_json(const Machine& machine, const std::vector<FindingCode>& errors) {
  Json json{{"os", machine.os == Os::windows ? "windows" : "linux"},
            {"driver", text_or_null(machine.driver.version)},
            {"cuda", text_or_null(machine.driver.cuda)},
            {"gpus", array_of(machine.gpus, gpu_as_json)},
            {"hosts", machine.hosts}};
  if (!machine.hosts.empty()) json["errors"] = names_of(errors);
  return json;
}

Json coverage_row(const std::string& subject, const TargetGpu& target, Support result,
                  const Image* image, const Driver& oldest, const Judgement& judgement) {
  return {{"subject", subject},
          {"gpu", target.gpu->name},
          {"cc", to_string(target.gpu->capability)},
          {"result", to_string(result)},
          {"image", image != nullptr ? Json(to_string(*image)) : Json()},
          {"cuda_arch", image != nullptr ? Json(cuda_arch_of(*image)) : Json()},
          {"min_driver", text_or_null(oldest.version)},
          {"machine", target.machine - judgement.machines.data()}};
}

// A model is assessed once, and gets a row for each such GPU of the machine.
Json coverage_of(const Judgement& judgement) {
  Json rows = Json::array();
  const std::vector<Code>& codes = judgement.assessor.codes();
  for (size_t index = 0; index < codes.size(); ++index) {
    for (const GpuAssessment& gpu : judgement.gpus) {
      const Assessment& code = gpu.codes[index];
      if (!code.counts || (codes[index].units.empty() && !code.runs && !code.fails())) continue;
      for (const Gpu& each : gpu.target.machine->gpus) {
        if (!same_model(each, *gpu.target.gpu)) continue;
        rows.push_back(coverage_row(codes[index].subject, gpu.target, code.support, code.image,
                                    code.oldest_driver, judgement));
      }
    }
  }
  return rows;
}

Json build_as_json(const SuggestedBuild& build) {
  return {{"archs", to_string(build.list)},
          {"toolkit", to_string(build.toolkits.back())},
          {"toolkits", names_of(build.toolkits)},
          {"gpus",
           array_of(build.gpus, [](const TargetGpu& target) { return gpu_as_json(*target.gpu); })}};
}

Json change_as_json(const GpuChange& change) {
  const TargetGpu& target = change.after->target;
  Json json = gpu_as_json(*target.gpu);
  json["driver"] = text_or_null(target.driver.version);
  json["hosts"] = target.machine->hosts;
  json["change"] = to_string(change.change);
  json["old"] = to_string(overall_support(*change.before));
  json["new"] = to_string(overall_support(*change.after));
  json["old_min_driver"] = text_or_null(floor_of(*change.before).version);
  json["new_min_driver"] = text_or_null(floor_of(*change.after).version);
  return json;
}

}  // namespace

ExitStatus print_check(const Report& report, const Judgement& judgement,
                       const OutputOptions& options) {
  if (options.format != Format::json) return print_report(report, options);
  const auto errors = errors_by_machine(judgement);
  Json machines = Json::array();
  for (size_t index = 0; index < errors.size(); ++index)
    machines.push_back(machine_as_json(judgement.machines[index], errors[index]));
  return print_report(report, options,
                      {{"coverage", coverage_of(judgement)}, {"machines", std::move(machines)}});
}

ExitStatus print_suggestion(const Report& report, const Suggestion& suggestion,
                            const OutputOptions& options) {
  const Json builds = array_of(suggestion.builds, build_as_json);
  const auto of_only_build = [&](const char* key) {
    return suggestion.one_list_serves_all() ? builds.at(0).at(key) : Json();
  };
  return print_report(report, options,
                      {{"archs", of_only_build("archs")},
                       {"toolkit", of_only_build("toolkit")},
                       {"builds", builds}});
}

ExitStatus print_diff(const Report& report, const ReleaseDiff& diff, const std::string& new_name,
                      const Judgement& new_release, const OutputOptions& options) {
  if (options.format != Format::json) return print_report(report, options);
  const auto coverage = [&](const GpuChange& change) {
    const GpuAssessment& gpu = *change.after;
    const Image* image = gpu.codes.size() == 1 ? gpu.codes.front().image : nullptr;
    return coverage_row(new_name, gpu.target, overall_support(gpu), image, floor_of(gpu),
                        new_release);
  };
  return print_report(report, options,
                      {{"coverage", array_of(diff.changes, coverage)},
                       {"changes", array_of(diff.changes, change_as_json)}});
}

}  // namespace cudacompat
