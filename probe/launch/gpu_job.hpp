// One trip to the GPU: on this machine, through the launcher, or through a cross build's emulator.
// Only facts come back, and all judging happens on this side.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/gl_trial.hpp"
#include "probe/launch/launcher.hpp"
#include "probe/launch/probe_output.hpp"

namespace cudacompat {

// A built probe: a program that uses the runtime, or a fatbin to launch through the driver API.
struct ProbeFile {
  std::filesystem::path path;
  bool is_program = true;
};

struct GpuJob {
  std::vector<ProbeFile> probes;
  bool start_only = false;  // programs start CUDA and launch nothing
  bool tries_opengl = false;
  std::vector<std::string> files_to_load;  // whose containers are handed to the driver
  std::vector<std::string> driver_calls;   // to look for in the driver's library
};

struct LoadedContainer {
  std::string file;
  std::uint64_t offset = 0;
  std::vector<DriverReply> replies;
};

struct GpuResults {
  std::optional<Finding> launcher_failure;  // nothing else is then known
  Machine machine;
  // The rest is tried only if CUDA starts there.
  bool usable = false;
  std::vector<ProbeOutput> probes;
  GlTrial opengl;
  std::vector<LoadedContainer> loaded;
};

// Null if there was no trip, or the launcher failed.
inline const Machine* reached_machine(const std::optional<GpuResults>& results) {
  return results && !results->launcher_failure ? &results->machine : nullptr;
}

GpuResults run_gpu_job(const GpuJob& job, const Launcher& launcher);
// The tool cannot run on a cross build's target. So only programs are run, and what the runtime
// probe `scout` prints is all that is known of the machine.
GpuResults run_on_cross_target(const GpuJob& job, const Launcher& launcher,
                               const std::filesystem::path& scout, Os os);

// The far end of the launcher: does the job that the arguments describe, and prints the results.
int serve_gpu_job(const std::vector<std::string>& arguments);

}  // namespace cudacompat
