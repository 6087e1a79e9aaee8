// A build's toolkit and images as one line that is safe in a compiler's -D flag, such as
// "13.0/sm_80+compute_80-v9.0-zstd/sm_90". Each part after the toolkit is a unit.
#pragma once

#include <string>
#include <string_view>

#include "matrix/model/code.hpp"

namespace cudacompat {

// The code must have a toolkit.
std::string build_stamp_of(const Code& code);
// Throws InputError.
Code parse_build_stamp(std::string_view stamp);

}  // namespace cudacompat
