#include <nlohmann/json.hpp>

#include "matrix/findings/inspect_tables.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/model/text.hpp"
#include "matrix/release/where_it_runs.hpp"
#include "probe/audit/saved_audit.hpp"
#include "probe/cli/commands.hpp"

namespace cudacompat {

int run_inspect(const InspectOptions& options) {
  OutputOptions output = options.output;
  output.show_verdict = false;
  const bool is_saved = output.format == Format::json;
  const bool names_gpus =
      options.targets.names_any() || !options.targets.drivers.empty() || options.targets.os;
  const std::vector<Machine> machines =
      names_gpus ? gather_machines(options.targets) : std::vector<Machine>{};
  ScanOptions scan = options.scan;
  if (is_saved) scan.read.kernels = KernelReading::to_compare;
  const Audit audit = read_audit(options.paths, scan);
  Report report = reading_report(audit);
  report.judged = audit.unreadable.empty();
  const DeviceCodeKind kind = device_code_in(audit.codes);
  if (report.judged && kind <= DeviceCodeKind::unseen)
    report.findings.push_back(no_device_code(join_first(options.paths, 3), kind));
  auto json = is_saved ? audit_as_json(audit) : nlohmann::ordered_json::object();
  if (names_gpus) {
    const Judgement judgement(audit.codes, machines);
    const DeviceBytes bytes = device_bytes(judgement, audit.given_count);
    report.summary.push_back(describe_unused(judgement, bytes));
    json["unused_bytes"] = bytes.unused;
  }
  if (!is_saved) report.tables = inspect_tables(audit.codes, audit.given_count, output.verbose);
  return print_report(report, output, json);
}

}  // namespace cudacompat
