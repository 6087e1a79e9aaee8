#include "matrix/findings/diff_report.hpp"
#include "probe/cli/commands.hpp"
#include "probe/report/command_json.hpp"

namespace cudacompat {
namespace {

// A release is for other people's machines, so the default is every GPU and not this one.
std::vector<Machine> machines_for(TargetOptions targets) {
  if (!targets.names_any()) targets.gpus = {"all"};
  std::vector<Machine> machines = gather_machines(targets);
  for (Machine& machine : machines) {
    if (machine.described) machine.jit = {};  // this shell's settings are not the users'
  }
  return machines;
}

std::vector<Code> read_release(const std::string& path, ScanOptions scan, Report& reading) {
  scan.read.kernels = KernelReading::to_compare;
  Audit audit = read_audit({path}, scan);
  append(reading, reading_report(audit));
  return codes_to_judge(audit);
}

}  // namespace

int run_diff(const DiffOptions& options) {
  const std::vector<Machine> machines = machines_for(options.targets);
  Report reading;
  const std::vector<Code> old_codes = read_release(options.old_path, options.scan, reading);
  const std::vector<Code> new_codes = read_release(options.new_path, options.scan, reading);
  // A file that could not be read would look like a loss, or hide one.
  if (!reading.unreadable.empty()) return print_report(reading, options.output);
  const Policy policy{false, options.allow_partial, true};
  const Judgement old_release(old_codes, machines, policy);
  const Judgement new_release(new_codes, machines, policy);
  const ReleaseDiff diff = diff_releases(old_release, new_release);
  Report report =
      diff_report(diff, {options.old_path, old_release}, {options.new_path, new_release});
  append(report, std::move(reading));
  return print_diff(report, diff, options.new_path, new_release, options.output);
}

}  // namespace cudacompat
