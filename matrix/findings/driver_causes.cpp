// Drivers that do not serve the GPU or the toolkit, and container images that do not start.

#include "matrix/findings/cause_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/rules/driver_rules.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

std::string last_driver_sentence(const CauseWriter& writer) {
  const auto last = last_branch_for(*writer.target.gpu, writer.target.machine->os);
  if (!last) return "";
  const Version cuda = cuda_of_branch(*last).value();
  return concat(
      " Drivers for ", writer.this_gpu(), " end at branch R", *last, " (CUDA ", cuda, ")",
      *writer.problem.driver_needed.cuda <= cuda ? "." : ", so a newer driver is no fix.");
}

Finding cannot_run(const CauseWriter& writer, FindingCode code, std::string explanation) {
  return writer.finding(code, concat(writer.subject(), " cannot run on ", writer.gpus()),
                        {writer.built_for()}, std::move(explanation));
}

Finding runtime_refuses(const CauseWriter& writer) {
  const Version toolkit = *writer.code.toolkit;
  const Driver needed =
      oldest_driver_for_runtime(toolkit, system_for(writer.code, *writer.target.machine));
  if (!writer.code.package.name.empty()) {
    return writer.finding(FindingCode::driver_too_old,
                          concat(writer.subject("needs", "need"), " a newer driver than ",
                                 short_name(writer.target.driver)),
                          {},
                          concat("That code was built with CUDA ", toolkit.major, ", which needs ",
                                 driver_or_newer(needed), '.', last_driver_sentence(writer)));
  }
  return cannot_run(
      writer, FindingCode::driver_too_old,
      concat("The runtime of CUDA ", toolkit, " needs ", driver_or_newer(needed),
             ". The driver API still works, since it comes with the driver, but the runtime "
             "API comes with the toolkit and refuses to start: error 35, or 3 on some old drivers.",
             last_driver_sentence(writer), toolkit_limit(writer)));
}

// Images are judged by their code, but it is the image that does not start.
Finding about_image(const CauseWriter& writer, FindingCode code, const std::string& outcome,
                    std::vector<Fact> facts, std::string explanation, std::vector<Fix> fixes) {
  return writer.finding_without_subjects(
      code, concat(writer.code.image->name, ' ', outcome, " on ", writer.gpus()), std::move(facts),
      std::move(explanation), std::move(fixes));
}

Finding requirement_fails(const CauseWriter& writer) {
  const bool is_certain = writer.problem.severity == Severity::error;
  const std::vector<std::string>& requirement = writer.problem.names;
  return about_image(
      writer, FindingCode::image_requirement, is_certain ? "would not start" : "may not start",
      {{requirement[0], writer.names(split(requirement[1], " "), 2)}},
      is_certain ? "NVIDIA's container toolkit refuses to start an image unless the host meets one "
                   "of these."
                 : "That depends on the brand which the driver reports for the board.",
      {{"build the image on an older CUDA base image"},
       {"start it with -e NVIDIA_DISABLE_REQUIRE=true, and check it again with that variable in "
        "its ENV"}});
}

Finding compat_fails(const CauseWriter& writer) {
  const CompatDriver& compat = *writer.code.image->compat;
  const bool is_mismatch = writer.problem.cause == Cause::compat_mismatch;
  const bool is_certain = writer.problem.severity == Severity::error;
  return about_image(
      writer, is_mismatch ? FindingCode::driver_mismatch : FindingCode::compat_unsupported,
      is_certain ? "cannot use CUDA" : "may be unable to use CUDA",
      {{"its driver", concat(compat.version, " in ", compat.folder)}},
      is_mismatch
          ? "The image loads a forward-compatibility driver that does not work over the host's: "
            "programs get error 803."
          : "The image's forward-compatibility driver takes the place of the host's, and it serves "
            "only "
            "data-centre GPUs and a few workstation boards. On others, programs get error 804.",
      {{compat.always_loaded ? concat("take ", compat.folder, " off the image's library path")
                             : concat("remove ", compat.folder, " from the image")}});
}

}  // namespace

std::optional<Finding> word_driver_cause(const CauseWriter& writer) {
  switch (writer.problem.cause) {
    case Cause::driver_older_than_runtime:
      return runtime_refuses(writer);
    case Cause::driver_older_than_gpu:
      return cannot_run(
          writer, FindingCode::driver_too_old,
          concat("This driver is older than ", writer.this_gpu(), ", which came with CUDA ",
                 find_architecture(writer.target.gpu->capability)->first_toolkit, '.'));
    case Cause::driver_dropped_gpu:
      return cannot_run(writer, FindingCode::no_driver,
                        concat("This driver no longer drives ", writer.this_gpu(), '.',
                               last_driver_sentence(writer)));
    case Cause::no_driver_will_do:
      return cannot_run(writer, FindingCode::driver_too_old,
                        concat("The build needs ", driver_or_newer(writer.problem.driver_needed),
                               '.', last_driver_sentence(writer)));
    case Cause::driver_unknown:
      return writer.finding(
          FindingCode::not_judged,
          concat("cannot tell whether the driver is new enough for ", writer.subject()),
          {writer.built_for()},
          "Both are newer than this release's tables. Give the driver as the CUDA version that "
          "nvidia-smi shows.");
    case Cause::board_not_listed: {
      const int branch = first_branch_listing(*writer.target.gpu).value();
      return writer.finding_without_subjects(
          FindingCode::driver_too_old, concat("the driver may not know ", writer.gpus()), {},
          concat("R", branch, " is the first branch that lists ", writer.this_gpu(),
                 ". An older one knows its chip, and may or may not drive the board."),
          {{concat("install driver ", branch, " or newer")}});
    }
    case Cause::image_requirement:
      return requirement_fails(writer);
    case Cause::stub_on_path:
      return about_image(
          writer, FindingCode::stub_driver, "cannot use CUDA", {},
          "The toolkit's stub is on its LD_LIBRARY_PATH and hides the host's driver: programs get "
          "error 34.",
          {{concat("take ", writer.code.image->stub_folder, " off the image's library path")}});
    case Cause::compat_unsupported:
    case Cause::compat_mismatch:
      return compat_fails(writer);
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
