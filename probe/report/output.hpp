#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "matrix/model/report.hpp"

namespace cudacompat {

enum class Format { text, json, markdown, html };

struct OutputOptions {
  Format format = Format::text;
  bool strict = false;
  bool verbose = false;
  bool show_verdict = true;  // off for commands that only describe
};

enum ExitStatus { exit_compatible = 0, exit_incompatible = 1, exit_bad_input = 2, exit_skip = 77 };

ExitStatus exit_status_of(const Report& report, bool strict);
// On standard error. Lines after the first are indented.
void print_error(const std::string& message);

// Writes the report to standard output and returns the exit status. In JSON, the members of
// `extra_json` are added at the top level.
ExitStatus print_report(const Report& report, const OutputOptions& options);
ExitStatus print_report(const Report& report, const OutputOptions& options,
                        const nlohmann::ordered_json& extra_json);

}  // namespace cudacompat
