// The words for a machine's diagnosis.
#pragma once

#include <vector>

#include "matrix/diagnosis/diagnose.hpp"

namespace cudacompat {

// One for each problem, in order.
std::vector<Finding> machine_findings(const Machine& machine, const Diagnosis& diagnosis);

// The warning for a machine of which lacks_ptx_compiler() holds.
Finding ptx_compiler_finding(const Machine& machine);

// The driver serves 64-bit processes and not 32-bit ones.
Finding no_32bit_driver(Os os, Severity severity);

}  // namespace cudacompat
