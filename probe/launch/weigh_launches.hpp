// Compares what a probe did with what the rules predicted. A launch outranks a prediction.
#pragma once

#include <vector>

#include "matrix/findings/launch_findings.hpp"
#include "probe/launch/probe_output.hpp"

namespace cudacompat {

struct LaunchSetting {
  bool through_runtime = false;  // a launch through the driver API proves nothing about the runtime
  Severity of_failure = Severity::error;
  Severity of_other_image = Severity::error;  // the kernel ran, under another __CUDA_ARCH__
};

// `code` is the probe's. A failure that the rules predicted is left out, for them to explain.
std::vector<LaunchOutcome> weigh_launches(const Code& code, const Machine& machine,
                                          const ProbeOutput& output, const LaunchSetting& setting);

// The GPUs on which the kernel ran, as replies for the units that are built like the probe.
std::vector<DriverReply> replies_from(const std::vector<LaunchOutcome>& outcomes,
                                      const Machine& machine);

}  // namespace cudacompat
