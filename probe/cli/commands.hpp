// The commands. Each prints its report, returns the exit status, and may throw InputError.
#pragma once

#include "probe/cli/options.hpp"
#include "probe/toolkit/choose_toolkit.hpp"

namespace cudacompat {

int run_doctor(const DoctorOptions& options);
int run_check(const CheckOptions& options);
int run_inspect(const InspectOptions& options);
int run_suggest(const SuggestOptions& options);
int run_diff(const DiffOptions& options);
int run_explain(const ExplainOptions& options);

// The version of --toolkit or --nvcc. An installed compiler is not consulted unasked.
inline std::optional<Version> named_toolkit(const ToolkitOptions& options) {
  if (!options.version && !options.compiler) return std::nullopt;
  return choose_toolkit(options.version, options.compiler).version;
}

}  // namespace cudacompat
