// Reads a built target, and adds to its code what only the project knows about it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "probe/audit/audit.hpp"
#include "probe/cmake/tests/locations.hpp"

namespace cudacompat {

struct BuiltTarget {
  std::vector<Code> codes;  // of its own files, then of the libraries that they load
  size_t own_count = 0;
  bool tells_own_code_apart = true;        // from that of its static libraries
  std::set<std::string> tested_elsewhere;  // the files of other checked targets
  Report reading;

  size_t unit_count() const;
};

BuiltTarget read_built_target(const Plan& plan, const Locations& locations,
                              const std::filesystem::path& work, const Check& check, size_t target);

// Takes the codes, with the target's own as one, and adds the rest of the project as background.
std::vector<Code> codes_in_project(const Plan& plan, const Locations& locations, const Check& check,
                                   size_t target, BuiltTarget& built);

}  // namespace cudacompat
