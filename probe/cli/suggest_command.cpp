#include "matrix/findings/suggestion_report.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/cli/commands.hpp"
#include "probe/report/command_json.hpp"

namespace cudacompat {
namespace {

Spelling read_spelling(std::string_view name) {
  const std::string lower = lowercase(name);
  if (lower == "cmake") return Spelling::cmake;
  if (lower == "pytorch" || lower == "torch") return Spelling::pytorch;
  if (lower == "nvcc") return Spelling::nvcc;
  throw InputError("'", name, "' is not a spelling; use cmake, pytorch or nvcc");
}

}  // namespace

int run_suggest(const SuggestOptions& options) {
  const Spelling spelling = read_spelling(options.spelling);
  const std::optional<Version> toolkit = named_toolkit(options.toolkit);
  std::vector<Machine> machines = gather_machines(options.targets);
  // Forcing JIT is for debugging one run, and must not shape a release.
  for (Machine& machine : machines) machine.jit = {};
  const Suggestion suggestion = suggest(machines, toolkit, spelling);
  return print_suggestion(suggestion_report(suggestion, machines, toolkit, spelling), suggestion,
                          options.output);
}

}  // namespace cudacompat
