// Hands containers to the real driver in a child process. No kernel runs.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/machine/transcript.hpp"

namespace cudacompat {

// What the driver is given in one call.
struct LoadJob {
  std::string file;
  FileSpan container;
  std::vector<FileSpan> link_inputs;  // the relocatable containers that `container` was linked from
};

// For each job, what each kind of GPU said. A job has no reply if time ran out, or if the driver
// failed for a reason that is not the code's, such as a lack of memory.
std::vector<std::vector<DriverReply>> load_containers(const std::vector<LoadJob>& jobs,
                                                      std::chrono::seconds time_limit);

// The child's end. `list` is the file of jobs that load_containers() wrote.
void serve_load_jobs(const Recorder& recorder, const std::filesystem::path& list);

}  // namespace cudacompat
