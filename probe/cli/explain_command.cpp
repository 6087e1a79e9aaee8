#include "matrix/findings/explain.hpp"
#include "matrix/tables/toolkits.hpp"
#include "probe/cli/commands.hpp"

namespace cudacompat {

int run_explain(const ExplainOptions& options) {
  std::optional<Version> toolkit;
  if (options.toolkit) toolkit = read_toolkit_version(*options.toolkit);
  OutputOptions output = options.output;
  output.show_verdict = false;
  return print_report(explain(options.subject, toolkit), output);
}

}  // namespace cudacompat
