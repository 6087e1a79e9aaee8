#pragma once

#include <optional>
#include <string_view>

#include "matrix/model/report.hpp"

namespace cudacompat {

// What a CUDA error number, an error name or a finding code means. `toolkit` is the one whose
// runtime gave the number. Throws InputError.
Report explain(std::string_view subject, std::optional<Version> toolkit);

}  // namespace cudacompat
