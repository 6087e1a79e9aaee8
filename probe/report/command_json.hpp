// print_report() for the commands whose JSON has members of its own.
#pragma once

#include "matrix/release/diff.hpp"
#include "matrix/release/suggest.hpp"
#include "probe/report/output.hpp"

namespace cudacompat {

ExitStatus print_check(const Report& report, const Judgement& judgement,
                       const OutputOptions& options);
ExitStatus print_suggestion(const Report& report, const Suggestion& suggestion,
                            const OutputOptions& options);
ExitStatus print_diff(const Report& report, const ReleaseDiff& diff, const std::string& new_name,
                      const Judgement& new_release, const OutputOptions& options);

}  // namespace cudacompat
