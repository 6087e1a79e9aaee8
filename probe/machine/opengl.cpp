#include "probe/machine/opengl.hpp"

#include "matrix/findings/machine_facts.hpp"
#include "probe/machine/child.hpp"
#include "probe/machine/interview.hpp"

namespace cudacompat {
namespace {

GlTrial trial_in(const Transcript& transcript) {
  GlTrial trial;
  if (const TranscriptLine* context = transcript.find("context")) {
    trial = {context->text(0), "", context->text(1), context->text(2)};
  }
  if (const TranscriptLine* none = transcript.find("no-context"))
    trial.why_no_context = none->text(0);
  trial.registered = transcript.find("registered") != nullptr;
  // OpenGL drivers do print, so here the outcome alone counts.
  if (trial.registered || !trial.why_no_context.empty()) return trial;
  const DriverAnswer answer = answer_in(transcript);
  trial.failure = answer.error != 0 ? describe_failed_call(answer) : "the driver " + answer.failure;
  return trial;
}

}  // namespace

GlTrial try_opengl() { return trial_in(run_child({"opengl"})); }

}  // namespace cudacompat
