// A build's toolkit and images as one line that is safe in a compiler's -D flag, such as
// "13.0/sm_80+compute_80-v9.0-zstd/narrowed+sm_90". Each part after the toolkit is a unit. A last
// part "more" says that the build has other code, whose flags the configure could not tell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/code.hpp"

namespace cudacompat {

// In a stamp that has been read, the `library` of each unit that ALLOW_PARTIAL matched.
inline constexpr std::string_view allowed_in_stamp = "allowed";

// The code must have a toolkit. It has more units unless `expected.requested_is_complete`.
std::string build_stamp_of(const Code& code, const std::vector<std::string>& allow_partial = {});
// Throws InputError.
Code parse_build_stamp(std::string_view stamp);

}  // namespace cudacompat
