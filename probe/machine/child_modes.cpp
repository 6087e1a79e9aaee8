#include "probe/machine/child_modes.hpp"

#include <cstdio>

#include "probe/machine/child.hpp"
#include "probe/machine/container_loading.hpp"
#include "probe/machine/gl_sharing.hpp"
#include "probe/machine/interview.hpp"
#include "probe/machine/kernel_run.hpp"
#include "probe/machine/nvml.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

using Work = std::function<void(const Recorder&)>;

// These GPUs are not ours to use, so no context is made on them.
void interview_without_variable(const Recorder& recorder) {
  unset_environment_variable("CUDA_VISIBLE_DEVICES");
  interview_driver(recorder, Contexts::never);
}

Work work_for(std::string_view mode, const std::string& argument) {
  if (mode == "driver")
    return [](const Recorder& to) { interview_driver(to, Contexts::where_exclusive); };
  if (mode == "unhidden") return interview_without_variable;
  if (mode == "opengl") return try_gl_sharing;
  if (mode == "nvml") return interview_nvml;
  if (mode == "launch")
    return [=](const Recorder& to) { run_probe_kernel(to, std::filesystem::u8path(argument)); };
  if (mode == "load")
    return [=](const Recorder& to) { serve_load_jobs(to, std::filesystem::u8path(argument)); };
  return nullptr;
}

}  // namespace

std::optional<int> run_child_mode(int argc, char** argv) {
  if (argc < 3 || std::string_view(argv[1]) != child_flag) return std::nullopt;
  if (const Work work = work_for(argv[2], argc > 3 ? argv[3] : "")) serve_parent(work);
  std::fprintf(stderr, "error: %s is for the tool's own use\n", child_flag);
  return 2;
}

}  // namespace cudacompat
