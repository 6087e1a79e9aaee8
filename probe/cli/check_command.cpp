#include <algorithm>
#include <utility>

#include "matrix/findings/input_findings.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/list_advice.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/audit/driver_trial.hpp"
#include "probe/cli/commands.hpp"
#include "probe/machine/observe.hpp"
#include "probe/report/command_json.hpp"

namespace cudacompat {
namespace {

// The code to judge, and what reading it has shown.
struct Input {
  std::vector<Code> codes;
  Report report;
};

// The images are proof, so the given toolkit can only raise what they show.
void settle_toolkit(Code& code, Version toolkit) {
  const bool is_open = !code.toolkit || code.toolkit_is_lower_bound;
  if (!is_open || code.units.empty() || code.provenance != Provenance::named ||
      toolkit < code.toolkit.value_or(toolkit))
    return;
  code.toolkit = toolkit;
  code.toolkit_is_lower_bound = false;
}

Input read_paths(const CheckOptions& options, std::vector<Machine>& machines) {
  Machine* local = !machines.empty() && machines.front().is_local ? &machines.front() : nullptr;
  ScanOptions scan = options.scan;
  scan.judges_this_machine = local != nullptr && machines.size() == 1;
  scan.read.kernels = KernelReading::to_judge;
  scan.read.every_container = options.load;
  Audit audit = read_audit(options.paths, scan);
  if (const auto toolkit = named_toolkit(options.toolkit)) {
    for (Code& code : audit.codes) settle_toolkit(code, *toolkit);
  }
  Input input{{}, reading_report(audit)};
  if (device_code_in(audit.codes) > DeviceCodeKind::unseen)
    input.report.summary = describe_files(audit.codes, audit.given_count);
  input.codes = codes_to_judge(audit);
  if (local != nullptr) {
    std::vector<std::string> calls;
    for (const Code& code : input.codes) append(calls, code.needs.driver_calls);
    read_driver_exports(calls, *local);
  }
  if (options.load) try_on_driver(input.codes, *local, load_time_limit());
  return input;
}

void add_list(const CheckOptions& options, const std::vector<Machine>& machines, Input& input) {
  const ArchList list = options.archs ? parse_arch_list(*options.archs) : ArchList{};
  const ChosenToolkit toolkit = choose_toolkit(options.toolkit.version, options.toolkit.compiler);
  const bool native = list.shorthand == Shorthand::native;
  Code& code = input.codes.emplace_back(
      code_from_list(list, toolkit, native ? observe_this_machine().gpus : std::vector<Gpu>{}));
  code.stands_alone = !options.paths.empty();
  append(input.report.summary,
         describe_list(code, options.archs.has_value(),
                       toolkit.compiler ? toolkit.compiler->path.u8string() : ""));
  const auto has_driver = [](const Machine& machine) { return machine.driver.is_known(); };
  if (!toolkit.version && std::any_of(machines.begin(), machines.end(), has_driver))
    input.report.findings.push_back(toolkit_unknown());
  append(input.report.findings, advise_on_list(code, machines));
}

}  // namespace

int run_check(const CheckOptions& options) {
  const bool toolkit_named = options.toolkit.version || options.toolkit.compiler;
  if (options.paths.empty() && !options.archs && !toolkit_named) {
    throw InputError("check needs a path, or a list such as --archs \"80;90\"");
  }
  if (options.paths.empty() && options.load) throw InputError("--load needs a built file to load");
  std::vector<Machine> machines =
      gather_machines(options.targets, options.require_gpu || options.load);
  Input input = options.paths.empty() ? Input{} : read_paths(options, machines);
  // A file that could not be read may be the one with the code.
  const bool expects_device_code = !options.paths.empty() && input.report.unreadable.empty();
  const bool paths_lack_code =
      expects_device_code && device_code_in(input.codes) == DeviceCodeKind::none;
  if (options.paths.empty() || (options.archs && !paths_lack_code))
    add_list(options, machines, input);

  const Judgement judgement(input.codes, machines,
                            {options.require_gpu, options.allow_partial, expects_device_code});
  const Wording wording{options.output.verbose};
  Report report{std::exchange(input.report.summary, {})};
  append(report, report_of(judgement, wording, join_first(options.paths, 3)));
  append(report, std::move(input.report));
  if (auto line = fleet_summary(judgement)) report.summary.push_back(std::move(*line));
  if (device_code_in(input.codes) > DeviceCodeKind::unseen) {
    if (options.targets.names_any()) report.tables = support_tables(judgement);
    if (auto table = subject_table(judgement, wording)) report.tables.push_back(std::move(*table));
  }
  return print_check(report, judgement, options.output);
}

}  // namespace cudacompat
