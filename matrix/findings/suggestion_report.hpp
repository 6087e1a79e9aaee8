// A suggestion in words. Where one toolkit cannot serve all the GPUs, it has an error.
#pragma once

#include "matrix/model/report.hpp"
#include "matrix/release/suggest.hpp"

namespace cudacompat {

Report suggestion_report(const Suggestion& suggestion, const std::vector<Machine>& machines,
                         std::optional<Version> toolkit, Spelling spelling);

}  // namespace cudacompat
