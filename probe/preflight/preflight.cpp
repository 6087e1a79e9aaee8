#include <exception>

#include "matrix/lists/build_stamp.hpp"
#include "probe/machine/interview.hpp"
#include "probe/machine/surroundings.hpp"
#include "probe/preflight/loaded_code.hpp"
#include "probe/preflight/verdict.hpp"

namespace cudacompat {
namespace {

// An application has no cudacompat program to start, and must load the driver itself anyway.
Machine observe_in_this_process() {
  Transcript transcript;
  interview_driver(
      Recorder([&](TranscriptLine record) { transcript.records.push_back(std::move(record)); }),
      Contexts::never);
  const Surroundings surroundings;
  return this_machine_from(
      complete_survey(surroundings.survey(), answer_in(transcript), surroundings));
}

std::vector<Code> read_build(const char* stamp) {
  if (stamp == nullptr) return {};
  // The stamp is empty in a project that does not enable CMake's CUDA language.
  Code code = *stamp == '\0' ? Code{} : parse_build_stamp(stamp);
  if (!code.toolkit || !code.expected.requested_is_complete) add_loaded_units(own_modules(), code);
  code.subject = "this program";
  return {code};
}

}  // namespace
}  // namespace cudacompat

cudacompat_result cudacompat_preflight_for(const char* build) {
  using namespace cudacompat;
  try {
    const std::vector<Code> code = read_build(build);
    return preflight_verdict(code, observe_in_this_process());
  } catch (const std::exception& error) {
    return failed_preflight(error.what());
  } catch (...) {
    return failed_preflight("the driver threw an exception");
  }
}
