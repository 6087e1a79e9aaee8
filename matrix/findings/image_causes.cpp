// Gaps, images that the driver cannot load, and kernels that have no body.

#include "matrix/findings/cause_wording.hpp"
#include "matrix/findings/machine_findings.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/kernel_stubs.hpp"
#include "matrix/tables/errors.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// Why an image that looks as if it should fit does not.
std::string near_miss(const Unit& unit, Capability gpu) {
  const Image* image = nullptr;
  for (const Image& other : unit.images) {
    if (other.kind != ImageKind::cubin && other.kind != ImageKind::ptx) continue;
    if (other.arch.number < gpu.number && (!image || image->arch < other.arch)) image = &other;
  }
  if (image == nullptr) return " Every image is for a newer GPU.";
  if (image->arch.variant == Variant::specific)
    return concat(" ", *image, " runs only on ", image->arch.capability(), '.');
  if (image->arch.variant == Variant::family) return concat(" ", *image, " stays in its family.");
  if (image->kind != ImageKind::cubin) return "";
  if (image->arch.capability().major_number() != gpu.major_number()) {
    return " Machine code does not carry over to a newer major version; only PTX does.";
  }
  return concat(" ", *image, " does not fit: Jetson shares no machine code with other GPUs",
                gpu.major_number() == 8 ? " unless toolkit and driver are 13.2 or newer." : ".");
}

std::string explain_no_image(const CauseWriter& writer) {
  if (const std::string& forced_by = writer.target.jit.forced_by; !forced_by.empty()) {
    return concat(forced_by, "=1 makes the driver ignore machine code, and no PTX fits ",
                  writer.this_gpu(), ": launches would fail with error 209.");
  }
  return concat("Neither machine code nor PTX fits ", writer.this_gpu(),
                ": launches would fail with error 209, or 500 in relocatable code.",
                near_miss(*writer.problem.units.front(), writer.target.gpu->capability),
                toolkit_limit(writer));
}

std::string explain_jit(const CauseWriter& writer) {
  const std::string& forced_by = writer.target.jit.forced_by;
  return concat(
      forced_by.empty() ? "No machine code fits " + writer.this_gpu() : forced_by + "=1 is set",
      ", so the driver would compile ", *writer.problem.image, " PTX");
}

std::vector<Fact> facts_with_units(const CauseWriter& writer, const char* label) {
  std::vector<Fact> facts = writer.unit_facts(label);
  facts.push_back(writer.built_for());
  return facts;
}

// By the narrowest name that excuses every gap.
std::vector<Fix> declare_intent(const CauseWriter& writer) {
  const bool other_code_runs = writer.root.first().gpu->runs;
  if (writer.problem.cause != Cause::no_image || !other_code_runs || writer.code.is_nvidias() ||
      writer.root.codes().size() > 1) {
    return {};
  }
  const Unit& first = *writer.problem.units.front();
  std::string name = writer.code.subject.substr(writer.code.subject.find_last_of("/\\:") + 1);
  if (writer.problem.units.size() == 1 && writer.assessment.runs) {
    if (first.kernels.size() == 1) name = first.kernels.front();
    if (!first.name.empty()) name = first.name;
  }
  return {{concat("if that code is picked by architecture at run time: --allow-partial ",
                  shell_quoted(name), ", or ALLOW_PARTIAL in CMake")}};
}

Finding units_cannot_run(const CauseWriter& writer, FindingCode code,
                         const std::string& explanation, std::vector<Fact> more_facts = {},
                         std::vector<Fix> fixes = {}) {
  const bool is_part = writer.assessment.support == Support::partial;
  std::vector<Fact> facts =
      is_part ? facts_with_units(writer, "uncovered") : std::vector{writer.built_for()};
  append(facts, std::move(more_facts));
  append(fixes, declare_intent(writer));
  return writer.finding(
      is_part && code == FindingCode::arch_not_covered ? FindingCode::partial_coverage : code,
      concat(is_part ? "part of " : "", writer.subject(), " cannot run on ", writer.gpus()),
      std::move(facts),
      concat(is_part ? "The program starts and its other kernels run, but not these. " : "",
             explanation),
      std::move(fixes));
}

Finding excused(const CauseWriter& writer) {
  const Intent intent = writer.problem.intent;
  const char* explanation =
      intent == Intent::nvidia ? "That is fine: NVIDIA's libraries pick kernels by architecture at "
                                 "run time, or are optional."
      : intent == Intent::declared
          ? "That is allowed, as this code is picked by architecture at run time."
      : intent == Intent::variants
          ? "These are variants for other GPUs, so what they do is unavailable there."
          : "That looks deliberate, since some of the code is built for single architectures. What "
            "these kernels do is unavailable there.";
  const bool is_quiet = writer.problem.severity == Severity::note;
  return writer.finding(
      FindingCode::partial_coverage,
      concat(writer.assessment.excused && writer.root.codes().size() == 1 &&
                     writer.code.package.name.empty()
                 ? ""
                 : "part of ",
             writer.subject(), " cannot run on ", writer.gpus()),
      intent == Intent::nvidia ? std::vector<Fact>{} : facts_with_units(writer, "uncovered"),
      explanation,
      is_quiet
          ? std::vector<Fix>{}
          : std::vector<Fix>{
                {"if that is meant, name it with --allow-partial, or ALLOW_PARTIAL in CMake"}});
}

Finding load_failed(const CauseWriter& writer) {
  const int error = writer.problem.error;
  if (error == DriverReply::crashed) {
    return units_cannot_run(writer, FindingCode::load_failed,
                            "The driver crashed when it was given this code.", {},
                            {{"look at the driver: cudacompat doctor"}});
  }
  return units_cannot_run(writer, FindingCode::load_failed,
                          concat("The rules expected it to load, but the driver gave error ",
                                 describe_driver_error(error), '.'),
                          {}, {{concat("see the usual causes: cudacompat explain ", error)}});
}

Finding kernel_stub(const CauseWriter& writer) {
  const bool refuses = writer.problem.cause == Cause::kernel_refuses;
  return writer.finding(
      FindingCode::kernel_stub,
      concat("kernels of ", writer.subject(),
             refuses ? " only trap or print on " : " have no body on ", writer.gpus()),
      {{"kernels", writer.names(writer.problem_names())}, writer.built_for()},
      refuses
          ? concat("They load, and then refuse to work. Kernels do that when their body needs a "
                   "target such as ",
                   most_specific_target(writer.target.gpu->capability), ", which was not built.")
          : concat("The driver picks ", *writer.problem.image,
                   ", in which they do nothing or trap, although an image for a newer architecture "
                   "has their body."));
}

}  // namespace

std::optional<Finding> word_image_cause(const CauseWriter& writer) {
  const Problem& problem = writer.problem;
  const bool is_excused = problem.intent != Intent::none && problem.intent != Intent::display_board;
  if (is_excused && problem.cause != Cause::library_missing) return excused(writer);
  switch (problem.cause) {
    case Cause::no_image:
      return units_cannot_run(writer, FindingCode::arch_not_covered, explain_no_image(writer));
    case Cause::jit_disabled:
      return units_cannot_run(writer, FindingCode::jit_disabled,
                              concat(explain_jit(writer), ", but ", writer.target.jit.disabled_by,
                                     "=1 forbids that: launches would fail with error 223."));
    case Cause::jit_broken: {
      const Finding machine = ptx_compiler_finding(*writer.target.machine);
      return units_cannot_run(
          writer, machine.code,
          concat(explain_jit(writer),
                 ", but the forward-compatibility library lacks its PTX compiler: "
                 "the program can end with no message at all."),
          machine.facts, machine.fixes);
    }
    case Cause::ptx_too_new:
      return units_cannot_run(
          writer, FindingCode::ptx_too_new,
          concat(explain_jit(writer), ". That PTX is version ", problem.image->ptx_isa,
                 " and this driver reads up to ", ptx_isa_of(writer.assessment.driver_cuda),
                 ": launches would fail with error 222."));
    case Cause::cubin_too_new:
      return units_cannot_run(
          writer, FindingCode::driver_too_old,
          concat(*problem.image, " fits ", writer.this_gpu(), ", but it was built with CUDA ",
                 problem.image->toolkit_major, ", whose machine code this driver cannot load."));
    case Cause::compression_too_new:
      return units_cannot_run(
          writer, FindingCode::compression_too_new,
          concat(*problem.image, " fits ", writer.this_gpu(),
                 ", but it is compressed with zstd, which drivers "
                 "before R550 cannot read: launches would fail with error 200."));
    case Cause::device_synchronize:
      return units_cannot_run(
          writer, FindingCode::load_failed,
          concat(explain_jit(writer),
                 ". A kernel in it calls cudaDeviceSynchronize, which GPUs from 9.0 on lack: "
                 "launches would fail with error 225. Leave that call out where __CUDA_ARCH__ is "
                 "900 or more."));
    case Cause::load_failed:
      return load_failed(writer);
    case Cause::loaded_against_rules:
      return writer.finding(FindingCode::prediction_mismatch,
                            concat("the driver accepted ", writer.subject(), " on ", writer.gpus(),
                                   ", against the rules"),
                            {writer.built_for()},
                            "The driver decides for this machine, but one like it may fail.");
    case Cause::jit_only:
      return writer.finding(
          FindingCode::jit_only,
          concat(writer.subject("runs", "run"), " on ", writer.gpus(), " only by JIT"),
          {writer.built_for()},
          concat(explain_jit(writer),
                 ". That delays the first start, leaves out code that is written for newer "
                 "architectures, and needs ",
                 writer.assessment.starts_from.cuda ? driver_or_newer(writer.assessment.starts_from)
                                                    : "a driver as new as the toolkit",
                 '.'));
    case Cause::unconfirmed_image:
      return writer.finding(
          FindingCode::arch_not_covered,
          concat(writer.subject(), " may not run on ", writer.gpus()), {writer.built_for()},
          concat("It relies on ", *problem.image, ", and no launch has confirmed that ",
                 writer.this_gpu(), " accepts that machine code."));
    case Cause::empty_image:
      return writer.finding(
          FindingCode::empty_image,
          concat("part of ", writer.subject(), " is empty on ", writer.gpus()),
          facts_with_units(writer, "empty"),
          "The image that the driver picks has no kernel or variable, though an image for another "
          "architecture has. Launching those kernels here would fail.",
          {{"check the #if __CUDA_ARCH__ around that code, unless it is never used on this GPU"}});
    case Cause::unjudgeable:
      return writer.finding(FindingCode::not_judged,
                            concat("cannot tell whether ",
                                   problem.units.size() < writer.code.units.size() ? "all of " : "",
                                   writer.subject("runs", "run"), " on ", writer.gpus()),
                            facts_with_units(writer, "not judged"),
                            "No machine code fits, but an image of another kind might. If that is "
                            "LTO IR, check the linked program instead.");
    case Cause::no_loose_image:
      return writer.finding(
          FindingCode::not_judged,
          concat("cannot tell whether ", writer.subject("runs", "run"), " on ", writer.gpus()), {},
          "Its only device code is loose cubins or PTX, and none of them fits. It may compile or "
          "download more at run time.");
    case Cause::body_in_newer_image:
    case Cause::kernel_refuses:
      return kernel_stub(writer);
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
