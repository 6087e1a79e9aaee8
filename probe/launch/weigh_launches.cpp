#include "probe/launch/weigh_launches.hpp"

#include <algorithm>

#include "matrix/rules/code_rules.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

using Kind = LaunchOutcome::Kind;

bool means_busy(int error) {
  return means_gpu_is_taken(error) || error == cuda_error::out_of_memory;
}

bool blames_driver(const Assessment& prediction) {
  return prediction.find(Cause::driver_older_than_runtime) ||
         prediction.find(Cause::driver_older_than_gpu) ||
         prediction.find(Cause::driver_dropped_gpu) || prediction.find(Cause::no_driver_will_do);
}

std::optional<LaunchOutcome> weigh(const Launch& launch, const Assessment& prediction,
                                   const LaunchSetting& setting) {
  LaunchOutcome outcome{Kind::ran, setting.of_failure, launch.device, launch.error,
                        launch.cuda_arch};
  if (launch.error != 0 && !prediction.runs) return std::nullopt;
  if (blames_driver(prediction) && !setting.through_runtime) return std::nullopt;
  if (means_busy(launch.error))
    return LaunchOutcome{Kind::busy, Severity::note, launch.device, launch.error};
  if (launch.error != 0) {
    outcome.kind = Kind::failed;
  } else if (!launch.result_correct) {
    outcome.kind = Kind::wrong_result;
  } else if (prediction.image != nullptr && cuda_arch_of(*prediction.image) != launch.cuda_arch) {
    outcome.kind = Kind::ran_other_image;
    outcome.severity = std::min(setting.of_other_image, setting.of_failure);
    outcome.predicted = *prediction.image;
  }
  return outcome;
}

}  // namespace

std::vector<LaunchOutcome> weigh_launches(const Code& code, const Machine& machine,
                                          const ProbeOutput& output, const LaunchSetting& setting) {
  std::vector<Assessment> predictions;
  for (const Gpu& gpu : machine.gpus) predictions.push_back(assess(code, target_gpu(machine, gpu)));
  const auto any_prediction = [&](const auto& test) {
    return std::any_of(predictions.begin(), predictions.end(), test);
  };
  if (means_busy(output.start_error)) return {{Kind::busy, Severity::note, {}, output.start_error}};
  if (output.start_error != 0) {
    if (any_prediction(blames_driver)) return {};
    return {{Kind::runtime_did_not_start, setting.of_failure, {}, output.start_error}};
  }
  std::vector<LaunchOutcome> outcomes;
  for (const Launch& launch : output.kernel.launches) {
    if (static_cast<size_t>(launch.device) >= predictions.size()) continue;
    if (auto outcome = weigh(launch, predictions[launch.device], setting))
      outcomes.push_back(*outcome);
  }
  const bool should_run =
      predictions.empty() || any_prediction([](const Assessment& one) { return one.runs; });
  if (!output.kernel.failure.empty() && should_run) {
    LaunchOutcome& ended =
        outcomes.emplace_back(LaunchOutcome{Kind::process_ended, setting.of_failure});
    ended.process_end = output.kernel.failure;
    ended.needs_jit =
        any_prediction([](const Assessment& one) { return one.support == Support::jit; });
  }
  if (!output.kernel.possible) outcomes.push_back({Kind::driver_cannot_launch, Severity::note});
  return outcomes;
}

std::vector<DriverReply> replies_from(const std::vector<LaunchOutcome>& outcomes,
                                      const Machine& machine) {
  std::vector<DriverReply> replies;
  for (const LaunchOutcome& outcome : outcomes) {
    if (outcome.kernel_ran()) replies.push_back({machine.gpus.at(*outcome.device).capability, 0});
  }
  return replies;
}

}  // namespace cudacompat
