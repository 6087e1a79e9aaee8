#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// The machines in nvidia-smi's CSV, which does not say what system they run. Equal ones share a
// record. One on which nvidia-smi failed has that as its evidence. Throws InputError.
std::vector<Machine> parse_machines_csv(std::string_view text, const std::string& file_name, Os os);

}  // namespace cudacompat
