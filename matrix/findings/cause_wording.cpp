#include "matrix/findings/cause_wording.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "matrix/findings/fix_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

constexpr size_t units_shown = 4;
constexpr size_t drivers_shown = 6;

// Eight equal boards are one model, named with all their numbers.
std::string with_numbers(const TargetGpu& target) {
  std::vector<size_t> numbers;
  for (size_t index = 0; index < target.machine->gpus.size(); ++index) {
    if (same_model(target.machine->gpus[index], *target.gpu)) numbers.push_back(index);
  }
  return concat(numbers.size() == 1 ? "GPU " : "GPUs ", join(numbers, ", "), ", ",
                describe(*target.gpu));
}

bool is_about_linking(Cause cause) {
  return holds<Cause>(
      {Cause::library_missing, Cause::library_shadowed, Cause::symbol_missing,
       Cause::driver_not_linked, Cause::two_runtimes, Cause::too_large, Cause::needs_not_read},
      cause);
}

void add_machine_facts(const std::vector<TargetGpu>& gpus, bool with_drivers,
                       std::vector<Fact>& facts) {
  std::vector<const Machine*> machines;
  std::vector<Driver> drivers;
  for (const TargetGpu& target : gpus) {
    if (machines.empty() || machines.back() != target.machine) machines.push_back(target.machine);
    if (target.driver.is_known()) drivers.push_back(target.driver);
  }
  if (with_drivers && !drivers.empty()) {
    facts.push_back({"driver", describe(drivers.front())});
    std::vector<std::string> others{short_name(drivers.front())};
    std::sort(drivers.begin(), drivers.end(),
              [](const Driver& a, const Driver& b) { return is_older(a, b); });
    for (const Driver& driver : drivers) add_once(others, short_name(driver));
    others.erase(others.begin());
    if (!others.empty()) facts.push_back({"also under", join_first(others, drivers_shown)});
  }
  if (auto hosts = hosts_fact(machines)) facts.push_back(std::move(*hosts));
}

}  // namespace

CauseWriter::CauseWriter(const RootCause& cause, const Wording& wording)
    : root(cause), wording_(wording), gpus_(cause.gpus()) {
  for (const Code* each : cause.codes()) {
    // Many packages have a _C.so.
    const std::string brief = brief_name(*each);
    files_.push_back(wording.verbose || holds(files_, brief) ? each->subject : brief);
    if (!each->package.name.empty() && holds(owners_, owner_of(*each))) continue;
    owners_.push_back(owner_of(*each));
    if (!each->package.name.empty()) ++packages_;
  }
}

std::string CauseWriter::subject() const {
  if (owners_.size() == 1) return owners_.front();
  return counted(owners_.size(), packages_ == owners_.size() ? "package"
                                 : packages_ == 0            ? wording_.noun
                                                             : "component");
}

std::string CauseWriter::subject(const char* singular, const char* plural) const {
  const bool is_many_files = code.is_loose && code.container_count > 1 && packages_ == 0;
  return concat(subject(), ' ', owners_.size() == 1 && !is_many_files ? singular : plural);
}

std::string CauseWriter::gpus() const {
  const auto is_like_first = [&](const TargetGpu& other) {
    return same_model(*other.gpu, *target.gpu);
  };
  const auto is_beside_first = [&](const TargetGpu& other) {
    return other.machine == target.machine;
  };
  if (wording_.gpu_numbers && !target.machine->described &&
      std::all_of(gpus_.begin(), gpus_.end(), is_beside_first)) {
    std::vector<std::string> labels;
    for (const TargetGpu& each : gpus_) labels.push_back(with_numbers(each));
    return join(labels, " and ");
  }
  return std::all_of(gpus_.begin(), gpus_.end(), is_like_first) ? describe(*target.gpu)
                                                                : gpu_names(gpus_);
}

std::string CauseWriter::this_gpu() const {
  const auto is_like_first = [&](const TargetGpu& other) {
    return other.gpu->capability == target.gpu->capability;
  };
  return std::all_of(gpus_.begin(), gpus_.end(), is_like_first) ? "this GPU" : target.gpu->name;
}

std::string CauseWriter::names(const std::vector<std::string>& items, size_t shown) const {
  return join_first(items, wording_.verbose ? items.size() : shown);
}

std::vector<std::string> CauseWriter::problem_names() const {
  std::vector<std::string> all;
  std::set<std::string_view> seen;
  for (const Occurrence& found : root.occurrences) {
    for (const std::string& name : found.problem->names) {
      if (seen.insert(name).second) all.push_back(name);
    }
  }
  return all;
}

std::vector<Fact> CauseWriter::unit_facts(const std::string& label) const {
  const std::vector<const Unit*>& units = problem.units;
  std::vector<Fact> facts;
  if (code.units.size() > 1) {
    facts.push_back({label, concat(units.size(), " of ", counted(code.units.size(), "container"),
                                   files_.size() > 1 ? " in " + files_.front() : "")});
  }
  for (const Unit* unit : units) {
    if (!wording_.verbose && facts.size() > (files_.size() > 1 ? 1 : units_shown)) break;
    const std::string source =
        concat(unit->name, unit->library.empty() ? "" : " of " + unit->library);
    const std::string text = concat(
        trim(source), source.empty() || unit->kernels.empty() ? "" : ": ", names(unit->kernels));
    if (!text.empty()) facts.push_back({"in", text});
  }
  return facts;
}

Fact CauseWriter::built_for() const {
  const auto unit_of = [](const Occurrence& found) {
    if (!found.problem->units.empty()) return found.problem->units.front();
    return found.code().units.empty() ? nullptr : &found.code().units.front();
  };
  Fact fact;
  std::string file;
  std::set<const Code*> seen;
  std::set<std::string> lists;
  for (const Occurrence& found : root.occurrences) {
    if (!seen.insert(&found.code()).second) continue;
    const Fact own = cudacompat::built_for(found.code(), unit_of(found));
    if (own.value.empty()) continue;
    if (lists.empty()) std::tie(fact, file) = std::pair(own, brief_name(found.code()));
    lists.insert(own.value);
  }
  if (lists.size() > 1) fact.value += concat(" (", file, "; the others differ)");
  return fact;
}

Finding CauseWriter::finding(FindingCode finding_code, std::string headline,
                             std::vector<Fact> facts, std::string explanation,
                             std::vector<Fix> fixes) const {
  std::vector<Fact> all;
  if (packages_ != 0 && owners_.size() > 1) all.push_back({"packages", names(owners_)});
  if (packages_ != 0 || files_.size() > 1) {
    all.push_back({files_.size() == 1 ? wording_.noun : wording_.noun + 's', names(files_)});
  }
  append(all, std::move(facts));
  return finding_without_subjects(finding_code, std::move(headline), std::move(all),
                                  std::move(explanation), std::move(fixes));
}

Finding CauseWriter::finding_without_subjects(FindingCode finding_code, std::string headline,
                                              std::vector<Fact> facts, std::string explanation,
                                              std::vector<Fix> fixes) const {
  remove_where(facts, [](const Fact& fact) { return fact.value.empty(); });
  Finding result{finding_code,     problem.severity,       std::move(headline),
                 std::move(facts), std::move(explanation), std::move(fixes)};
  if (problem.severity != Severity::note)
    add_machine_facts(gpus_, !is_about_linking(problem.cause), result.facts);
  for (const Code* each : root.codes()) result.subjects.push_back(each->subject);
  for (const TargetGpu& each : gpus_) add_once(result.gpus, each.gpu->name);
  return result;
}

std::string toolkit_limit(const CauseWriter& writer) {
  const Arch own{writer.target.gpu->capability.number};
  const auto toolkits = toolkits_supporting(own);
  const Code& code = writer.code;
  const bool may_be_newer =
      code.toolkit_is_lower_bound && !is_dropped_by(code.toolkit, own.capability());
  if (!code.toolkit || may_be_newer || toolkits.empty() ||
      toolkit_supports(*code.toolkit, own).value_or(true)) {
    return "";
  }
  return concat(" CUDA ", *code.toolkit, " has no sm_", own, "; it is in ",
                describe_toolkits(toolkits), '.');
}

Finding finding_for(const RootCause& cause, const std::vector<Solution>& solutions,
                    const Wording& wording) {
  const CauseWriter writer(cause, wording);
  std::optional<Finding> worded;
  for (const auto word : {word_list_cause, word_driver_cause, word_image_cause, word_need_cause}) {
    if (!worded) worded = word(writer);
  }
  const bool is_display = cause.problem().intent == Intent::display_board;
  std::vector<Fix> fixes = fixes_for(solutions, cause);
  append(fixes, is_display ? std::vector<Fix>{{"leave this GPU out of CUDA_VISIBLE_DEVICES"}}
                           : worded.value().fixes);
  return {worded->code,
          worded->severity,
          worded->headline,
          worded->facts,
          worded->explanation +
              (is_display ? " That is fine if this board only drives a display." : ""),
          std::move(fixes),
          worded->subjects,
          worded->gpus};
}

}  // namespace cudacompat
