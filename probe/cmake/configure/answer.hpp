// What the tool tells CMake.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrix/model/report.hpp"

namespace cudacompat {

struct Answer {
  Report report;
  bool is_strict = false;
  bool has_tests = false;
  bool has_probes = false;
  std::string locations;            // for the generator to evaluate
  std::vector<std::string> stamps;  // a target, then its build stamp, and so on
};

// As answer.cmake, in which all text stands in bracket arguments.
void write_answer(const std::filesystem::path& work, const Answer& answer);

}  // namespace cudacompat
