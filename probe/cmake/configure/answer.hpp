// What the tool tells CMake.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrix/model/report.hpp"

namespace cudacompat {

struct Answer {
  Report report;
  std::vector<std::string> tests;   // their names, after "cudacompat."
  std::vector<std::string> stamps;  // a target, then its build stamp, and so on
};

// As answer.cmake, in which all text stands in bracket arguments.
void write_answer(const std::filesystem::path& work, const Answer& answer);

}  // namespace cudacompat
