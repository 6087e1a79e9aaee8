// The probes of a plan. One is a program that uses the runtime, as the project's own do. The others
// are fatbins wherever they can be, which take a tenth of the time to build.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "probe/cmake/plan.hpp"
#include "probe/launch/gpu_job.hpp"

namespace cudacompat {

struct Probe {
  std::string name;  // "90-real" for an entry, as in the names of the tests
  FlagSet flag_set;  // cut down to what the probe is built for
  size_t flag_set_index = 0;
  bool uses_runtime = false;
};

// One for each distinct entry of any list.
std::vector<Probe> entry_probes(const Plan& plan);
// One for each whole list but those of narrowed sources. The first uses the runtime.
std::vector<Probe> list_probes(const Plan& plan);

ProbeFile file_of(const Probe& probe, const Plan& plan, const std::filesystem::path& work,
                  int bits);
// The width that is not the project's own.
int other_bits(const Plan& plan);

std::filesystem::path probe_program(const std::filesystem::path& work, const std::string& name,
                                    int bits);
// The name of the probe that needs only a host compiler.
constexpr const char* driver_probe_name = "driver";

}  // namespace cudacompat
