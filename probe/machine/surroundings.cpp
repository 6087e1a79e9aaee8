#include "probe/machine/surroundings.hpp"

#include "matrix/diagnosis/machine_from_evidence.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {

Evidence complete_survey(Evidence survey, DriverAnswer answer, const Surroundings& surroundings) {
  survey.answer = std::move(answer);
  survey.process_bits = static_cast<int>(sizeof(void*)) * 8;
  survey.visible_devices = environment_variable("CUDA_VISIBLE_DEVICES");
  surroundings.follow_up(survey);
  return survey;
}

Machine this_machine_from(Evidence evidence) {
  Machine machine = machine_from(std::move(evidence), this_os());
  machine.jit = jit_settings_from_environment();
  machine.processor = this_processor();
  machine.is_local = true;
  return machine;
}

}  // namespace cudacompat
