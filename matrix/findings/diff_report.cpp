#include "matrix/findings/diff_report.hpp"

#include <algorithm>
#include <map>

#include "matrix/findings/fix_wording.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

using Changes = std::vector<const GpuChange*>;

// Beyond this, the rows in which nothing changes are left out.
constexpr size_t most_rows = 32;

std::vector<TargetGpu> gpus_of(const Changes& changes) {
  std::vector<TargetGpu> gpus;
  for (const GpuChange* change : changes) gpus.push_back(change->after->target);
  return gpus;
}

Finding wording_of(Change change, const std::string& gpus) {
  switch (change) {
    case Change::lost:
      return {FindingCode::support_lost,
              Severity::error,
              concat("support is lost for ", gpus),
              {},
              "Code that ran there in the old release cannot run in the new one."};
    case Change::may_be_lost:
      return {FindingCode::support_lost,
              Severity::warning,
              concat("support may be lost for ", gpus),
              {},
              "More of its code cannot run there than before. That matters only if it is called."};
    case Change::falls_to_jit:
      return {FindingCode::jit_only,
              Severity::warning,
              concat("machine code gives way to JIT on ", gpus),
              {},
              "That delays the first start, and needs a driver as new as the toolkit."};
    case Change::unknown:
      return {FindingCode::not_judged,
              Severity::warning,
              concat("cannot compare the releases on ", gpus),
              {},
              "In one of them, no rule or launch confirms that the code runs there."};
    case Change::gained:
      return {FindingCode::support_gained, Severity::note, concat("support is gained for ", gpus)};
    default:
      return {FindingCode::support_gained, Severity::note,
              concat("machine code replaces JIT on ", gpus)};
  }
}

// What `check` would say of the file that shows the change, as if no intent excused it.
Finding as_check_says(const Changes& changes, const Judgement& release) {
  std::vector<Problem> problems;
  problems.reserve(changes.size());
  RootCause cause;
  for (const GpuChange* change : changes) {
    const Problem* worst = nullptr;
    for (const Problem& problem : change->after->codes[*change->file].problems) {
      const bool shows =
          change->change == Change::falls_to_jit
              ? problem.cause == Cause::jit_only
              : problem.severity == Severity::error || problem.intent != Intent::none;
      if (shows && (worst == nullptr || problem.severity > worst->severity)) worst = &problem;
    }
    if (worst == nullptr || (!problems.empty() && problems.front().cause != worst->cause)) continue;
    Problem& problem = problems.emplace_back(*worst);
    if (!change->lost_units.empty()) problem.units = change->lost_units;
    problem.intent = Intent::none;
    problem.severity = Severity::error;
    cause.occurrences.push_back({change->after, *change->file, &problem});
  }
  if (cause.occurrences.empty()) return {};
  return finding_for(cause, solutions_for(cause, release), {});
}

// A fix restores what was lost, and need not serve GPUs that neither release did.
Judgement on_served_gpus(const ReleaseDiff& diff, Judgement release) {
  release.gpus.clear();
  for (const GpuChange& change : diff.changes) {
    if (change.before->runs || change.after->runs) release.gpus.push_back(*change.after);
  }
  return release;
}

Finding change_finding(const Changes& changes, const Judgement& release) {
  const GpuChange& first = *changes.front();
  const std::vector<TargetGpu> gpus = gpus_of(changes);
  Finding finding = wording_of(first.change, gpu_names(gpus));
  std::vector<const Machine*> machines;
  for (const TargetGpu& target : gpus) {
    machines.push_back(target.machine);
    add_once(finding.gpus, target.gpu->name);
  }
  if (first.change > Change::gained && first.file) {
    const std::string& file = release.assessor.codes()[*first.file].subject;
    const Finding cause =
        first.change == Change::unknown ? Finding{} : as_check_says(changes, release);
    finding.subjects = {file};
    finding.facts = {{"file", file}};
    if (first.change == Change::lost && !cause.headline.empty())
      finding.facts.push_back({"cause", to_string(cause.code)});
    std::copy_if(cause.facts.begin(), cause.facts.end(), std::back_inserter(finding.facts),
                 [](const Fact& fact) { return !fact.lists_hosts; });
    finding.fixes = cause.fixes;
  }
  if (auto hosts = hosts_fact(machines)) finding.facts.push_back(std::move(*hosts));
  return finding;
}

// `changes` are those whose floor rose to one CUDA version.
Finding floor_finding(const Changes& changes) {
  Driver floor = floor_of(*changes.front()->after);
  std::map<std::string, Changes> by_old_floor;
  for (const GpuChange* change : changes) {
    if (!floor.version) floor = floor_of(*change->after);
    by_old_floor[short_name(floor_of(*change->before))].push_back(change);
  }
  Finding finding{FindingCode::driver_floor_raised,
                  Severity::warning,
                  concat("the oldest driver rises to ", short_name(floor)),
                  {},
                  "Users of the drivers in between must update. To make that a loss, name the "
                  "oldest driver that you support with --driver."};
  for (const auto& [old_floor, some] : by_old_floor)
    finding.facts.push_back({"from " + old_floor, gpu_names(gpus_of(some))});
  return finding;
}

std::vector<Finding> change_findings(const ReleaseDiff& diff, const Judgement& release) {
  std::map<std::pair<Change, std::optional<size_t>>, Changes> by_change;
  std::map<Version, Changes> by_new_floor;
  Changes with_lost_kernels;
  std::vector<std::string> kernels;
  for (const GpuChange& change : diff.changes) {
    if (change.change != Change::unchanged) {
      by_change[{change.change, change.change > Change::gained ? change.file : std::nullopt}]
          .push_back(&change);
    }
    if (change.floor_raised()) by_new_floor[*floor_of(*change.after).cuda].push_back(&change);
    if (!change.lost_kernels.empty()) with_lost_kernels.push_back(&change);
    for (const std::string& kernel : change.lost_kernels) add_once(kernels, kernel);
  }
  std::vector<Finding> findings;
  for (auto group = by_change.rbegin(); group != by_change.rend(); ++group)
    findings.push_back(change_finding(group->second, release));
  if (!kernels.empty()) {
    findings.push_back(
        {FindingCode::kernel_stub,
         Severity::warning,
         concat("kernels lose their body on ", gpu_names(gpus_of(with_lost_kernels))),
         {{"kernels", join_first(kernels, 3)}},
         "They did work there in the old release. Now they load, and do nothing or trap.",
         {{"build for the targets of the old release again, with any a or f suffix"}}});
  }
  for (const auto& [cuda, changes] : by_new_floor) findings.push_back(floor_finding(changes));
  if (diff.loses_future_gpus) {
    findings.push_back({FindingCode::no_forward_ptx, Severity::warning,
                        "the new release drops the PTX that served future GPUs"});
  }
  return worst_first(std::move(findings));
}

std::string remark_on(const GpuChange& change) {
  constexpr const char* remarks[] = {
      "-", "now native", "gained", "unknown", "falls to JIT", "may be lost", "LOST"};
  return change.change == Change::unchanged && change.floor_raised()
             ? "newer driver"
             : remarks[static_cast<size_t>(change.change)];
}

std::string floors_of(const GpuChange& change) {
  const Driver before = floor_of(*change.before);
  const Driver after = floor_of(*change.after);
  if (!after.cuda || change.change == Change::lost) return "-";
  return concat(short_name(after), before.cuda && short_name(before) != short_name(after)
                                       ? ", was " + short_name(before)
                                       : "");
}

Table table_of(const std::vector<GpuChange>& changes) {
  const bool with_driver = std::any_of(changes.begin(), changes.end(), [](const GpuChange& change) {
    return change.after->target.machine->described && change.after->target.driver.cuda;
  });
  Table table{"Support by GPU", {"GPU", "CC", "Old", "New", "Change", "Oldest driver"}, {}};
  if (with_driver) table.header.insert(table.header.begin() + 2, "Driver");
  std::set<std::string> seen;
  for (const GpuChange& change : changes) {
    const bool is_quiet = change.change == Change::unchanged && !change.floor_raised();
    if (is_quiet && (!change.before->runs || !change.after->runs || changes.size() > most_rows))
      continue;
    const TargetGpu& target = change.after->target;
    std::vector<TableCell> row{{label_of(*target.gpu)},
                               {to_string(target.gpu->capability)},
                               cell_of(overall_support(*change.before)),
                               cell_of(overall_support(*change.after)),
                               {remark_on(change)},
                               {floors_of(change)}};
    if (with_driver) row.insert(row.begin() + 2, {short_name(target.driver)});
    std::string text;
    for (const TableCell& cell : row) text += cell.text + '\n';
    if (seen.insert(text).second) table.rows.push_back(std::move(row));
  }
  return table;
}

// Libraries that other packages supply, and facts that old saved output lacks, are no change.
void add_what_was_not_seen(const NamedRelease& release, std::vector<std::string>& told,
                           std::vector<Finding>& findings) {
  std::vector<std::string> libraries;
  bool is_old_format = false;
  for (const Code& code : release.judgement.assessor.codes()) {
    is_old_format = is_old_format || !code.needs.were_read;
    for (const MissingLibrary& library : code.needs.missing_libraries) {
      if (!holds(told, library.name)) libraries.push_back(told.emplace_back(library.name));
    }
  }
  if (is_old_format) {
    findings.push_back(
        {FindingCode::not_judged, Severity::note,
         concat(release.name,
                " has format 1, so its calls, symbols and kernels were not compared")});
  }
  if (!libraries.empty()) {
    findings.push_back({FindingCode::dependency_not_found, Severity::note,
                        concat(release.name, " also needs ", join_first(libraries, 3),
                               ", which could not be compared")});
  }
}

}  // namespace

Report diff_report(const ReleaseDiff& diff, const NamedRelease& old_release,
                   const NamedRelease& new_release) {
  Report report{{concat("Changes from ", old_release.name, " to ", new_release.name)}};
  if (Table table = table_of(diff.changes); !table.rows.empty()) report.tables = {std::move(table)};
  for (const NamedRelease* release : {&old_release, &new_release}) {
    if (release->judgement.lacks_device_code)
      report.findings.push_back(no_device_code(release->name, DeviceCodeKind::none));
  }
  append(report.findings, change_findings(diff, on_served_gpus(diff, new_release.judgement)));
  append(report.findings, machine_findings(new_release.judgement));
  report.judged = new_release.judgement.judged();
  if (report.judged && report.findings.empty())
    report.summary.emplace_back("No GPU loses support.");
  std::vector<std::string> told;
  for (const NamedRelease* release : {&new_release, &old_release})
    add_what_was_not_seen(*release, told, report.findings);
  return report;
}

}  // namespace cudacompat
