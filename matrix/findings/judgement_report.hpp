// A judgement in words: one finding for each root cause, in the code or in the machines.
#pragma once

#include <string>
#include <vector>

#include "matrix/findings/cause_wording.hpp"

namespace cudacompat {

// Fills the findings and `judged`. `input` names what was read, in case it holds no device code.
Report report_of(const Judgement& judgement, const Wording& wording = {},
                 const std::string& input = "the input");
// The same in one step.
Report judge(const std::vector<Code>& codes, const std::vector<Machine>& machines,
             const Policy& policy = {});

// One finding for each fault, with the hosts that share it.
std::vector<Finding> machine_findings(const Judgement& judgement);
// For input that has no device code, or none that can be seen.
Finding no_device_code(const std::string& input, DeviceCodeKind kind);

// The codes of the errors on each machine.
std::vector<std::vector<FindingCode>> errors_by_machine(const Judgement& judgement);
// "machines: 10000, with errors on 130"; nothing if no machine has hosts.
std::optional<std::string> fleet_summary(const Judgement& judgement);

}  // namespace cudacompat
