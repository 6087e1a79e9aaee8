// The probe programs of a plan.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "probe/cmake/plan.hpp"

namespace cudacompat {

struct Probe {
  std::string name;  // "90-real" for an entry, as in the names of the tests
  FlagSet flag_set;  // cut down to what the probe is built for
};

// One for each distinct entry of any list.
std::vector<Probe> entry_probes(const Plan& plan);
// The probe for a whole flag set, which is an entry's if the list has only one.
Probe list_probe(const Plan& plan, size_t flag_set);
// The flag sets that get such a probe: all but those of narrowed sources.
std::vector<size_t> wholly_probed(const Plan& plan);

std::filesystem::path probe_program(const std::filesystem::path& work, const std::string& name,
                                    int bits);
// The name of the probe that needs only a host compiler.
constexpr const char* driver_probe_name = "driver";

}  // namespace cudacompat
