#include "matrix/findings/project_summary.hpp"

#include "matrix/findings/phrases.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

constexpr size_t targets_shown = 3;
constexpr size_t gpus_shown = 5;

std::string describe_lists(const BuildOutline& outline) {
  std::vector<std::string> lists;
  for (const ArchList& list : outline.lists) {
    add_once(lists,
             can_spell(list, Spelling::cmake) ? spell(list, Spelling::cmake) : to_string(list));
  }
  return concat(outline.seen_targets.empty() ? "no CUDA target, so only the list is judged"
                                             : join_first(outline.seen_targets, targets_shown),
                ": ", join_first(lists, targets_shown), " with CUDA ", outline.toolkit,
                outline.is_clang ? " and Clang" : "");
}

std::string describe_later(const BuildOutline& outline) {
  const std::vector<std::string>& targets = outline.later_targets;
  return concat(join_first(targets, targets_shown),
                outline.has_tests ? concat(": checked after the build, by cudacompat.target.",
                                           targets.size() == 1 ? targets.front() : "<name>")
                                  : ": not checked in full, since that takes the tests");
}

}  // namespace

std::vector<std::string> describe_build(const BuildOutline& outline) {
  std::vector<std::string> lines;
  if (!outline.lists.empty()) lines.push_back(describe_lists(outline));
  if (!outline.libraries.empty())
    lines.push_back("also links " + join_first(outline.libraries, targets_shown));
  if (lines.size() == 1 && outline.lists.empty())
    lines.back() = "the project links " + join_first(outline.libraries, targets_shown);
  if (!outline.later_targets.empty()) lines.push_back(describe_later(outline));
  if (outline.has_files)
    lines.emplace_back(outline.has_tests ? "FILES: checked after the build, by cudacompat.files"
                                         : "FILES: not checked, since that takes the tests");
  if (!lines.empty()) return lines;
  if (outline.has_compiler) return {"no checked target has CUDA sources"};
  return {outline.has_other_outputs && outline.has_tests
              ? "this project does not enable CUDA; any CUDA code in what it builds is checked "
                "after the build"
              : "skipped, because this project does not enable CUDA"};
}

void add_gpus_reached(const Judgement& judgement, std::vector<std::string>& gpus) {
  if (device_code_in(judgement.assessor.codes()) != DeviceCodeKind::own) return;
  for (const GpuAssessment& gpu : judgement.gpus) {
    const char* how = gpu.support == Support::jit       ? " (by JIT)"
                      : gpu.support == Support::partial ? " (in part)"
                                                        : "";
    if (gpu.runs) add_once(gpus, gpu.target.gpu->name + how);
  }
}

std::string describe_reach(const std::vector<std::string>& gpus, bool some_code_is_unseen) {
  return concat(some_code_is_unseen ? "the code that can be seen now fits " : "runs on ",
                join_first(gpus, gpus_shown));
}

std::string describe_skip(SkipReason reason) {
  switch (reason) {
    case SkipReason::no_gpu:
      return "skipped the checks that need a GPU";
    case SkipReason::cross_build:
      return "cross-compiling, so the checks that need a GPU are skipped; name the target's with "
             "GPUS";
    case SkipReason::machines_are_named:
      return "skipped the checks that need a GPU: GPUS or MACHINES replace this machine, and the "
             "GPU name local adds it back";
    case SkipReason::no_cuda_found:
      return "skipped, because nothing that is built so far holds or needs CUDA code";
    case SkipReason::width_not_required:
      return "skipped: this width does not work here, and BITS does not require it";
    case SkipReason::opengl_in_cross_build:
      return "skipped: the OpenGL probe cannot run on a cross build's target";
  }
  return "";
}

std::string announce_skips(SkipReason reason, const Finding* cause) {
  return concat("CudaCompat: ", describe_skip(reason),
                cause != nullptr ? ": " + cause->headline : "");
}

std::string announce_other_skips(bool lacks_32_bits,
                                 const std::vector<std::string>& unbuilt_targets) {
  std::vector<std::string> parts;
  if (lacks_32_bits) parts.emplace_back("the 32-bit probes, which this compiler cannot build");
  if (!unbuilt_targets.empty())
    parts.push_back("what is EXCLUDE_FROM_ALL and was not built: " +
                    join_first(unbuilt_targets, targets_shown));
  return parts.empty() ? "" : "CudaCompat: skipped " + join(parts, ", and ");
}

std::string skipped_unbuilt(const std::string& target) {
  return concat("skipped: ", target, " is EXCLUDE_FROM_ALL and was not built");
}

std::string skipped_unused_entry(const std::vector<Image>& images) {
  return concat("skipped: ", describe(images),
                " cannot run here, and the whole list would not pick it");
}

Finding nothing_was_judged() {
  return {FindingCode::not_judged,
          Severity::error,
          "no code was judged on any GPU",
          {},
          "STRICT does not accept a skip.",
          {{"name the GPUs on which the code must run, as in -DCUDACOMPAT_GPUS=H100"},
           {"check that the build has CUDA code, and that TARGETS and EXCLUDE leave it in"}}};
}

std::vector<std::string> describe_working_driver(const Machine& machine) {
  std::vector<std::string> lines{"driver " + describe(machine.driver)};
  for (const Gpu& gpu : machine.gpus) lines.push_back(describe(gpu));
  return lines;
}

std::string describe_working_32_bits() { return "a 32-bit process gets a working driver"; }

std::string describe_working_runtime(Version toolkit, const Machine& machine) {
  return concat("the runtime of CUDA ", toolkit, " starts on driver ", describe(machine.driver));
}

std::string describe_probe_images(const std::vector<Image>& images) {
  return "the probe holds " + describe(images);
}

std::string describe_built_target(const std::string& name, size_t containers) {
  return concat(name, ": ",
                containers == 0 ? "no device code of its own"
                                : "device code in " + counted(containers, "container"));
}

}  // namespace cudacompat
