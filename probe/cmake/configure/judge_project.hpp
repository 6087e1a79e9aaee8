// The configure's verdict on all the code that can be seen before the build.
#pragma once

#include <filesystem>

#include "probe/cmake/check_machines.hpp"

namespace cudacompat {

struct ConfigureFacts {
  std::filesystem::path work;
  bool has_tests = false;
  bool has_unseen_inputs = false;  // libraries or sources that are not there yet
};

struct ProjectVerdict {
  Report report;
  bool found_gpu = false;  // a usable one, here or through the launcher
};

// `so_far` holds what is wrong with the toolchain. The plan takes in what the probe kernel shows.
ProjectVerdict judge_project(Plan& plan, const CheckMachines& machines, const ConfigureFacts& facts,
                             Report so_far);

// For a list that the compiler refuses. The machines matter only to the fix.
Report judge_unbuildable(const std::vector<Code>& codes, const Plan& plan,
                         const CheckMachines& machines);

}  // namespace cudacompat
