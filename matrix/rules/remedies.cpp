#include "matrix/rules/remedies.hpp"

#include <algorithm>

#include "matrix/lists/list_images.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using Targets = std::vector<TargetGpu>;

// A fix must be sure, so an unconfirmed image does not count.
bool surely_runs(const Assessment& assessment) {
  return assessment.support != Support::none && !assessment.fails() &&
         assessment.find(Cause::unconfirmed_image) == nullptr;
}

bool runs_on_all(const Code& code, const Targets& targets) {
  return std::all_of(targets.begin(), targets.end(),
                     [&](const TargetGpu& target) { return surely_runs(assess(code, target)); });
}

bool is_cured(const GpuAssessment& gpu, const std::vector<size_t>& codes, Cause cause) {
  return std::all_of(codes.begin(), codes.end(), [&](size_t index) {
    const Assessment& assessment = gpu.codes[gpu.stand_ins[index]];
    const Problem* same = assessment.find(cause);
    return !assessment.counts ||
           (!assessment.fails() && !assessment.find(Cause::unconfirmed_image) &&
            (same == nullptr || same->intent != Intent::none));
  });
}

// The driver that a need asks for even where it only warns.
Driver driver_for(const GpuAssessment& any_driver, const std::vector<size_t>& codes, Cause cause) {
  Driver driver = any_driver.oldest_driver;
  for (const size_t index : codes) {
    const auto& nvrtc = any_driver.codes[index].code->needs.nvrtc;
    if (cause != Cause::nvrtc_too_new || !nvrtc) continue;
    const Version cuda = cuda_reading(ptx_isa_of(nvrtc->version));
    driver = newer_of(driver, {first_driver_for(cuda, any_driver.target.machine->os), cuda});
  }
  return driver;
}

bool has_image_for(const ArchList& list, Version toolkit, const TargetGpu& target) {
  const Choice choice = choose_image(images_of(list, toolkit), toolkit, target);
  return choice.obstacle == Cause::none && !choice.unconfirmed;
}

ArchList with_entry(ArchList list, const ArchEntry& added) {
  for (ArchEntry& entry : list.entries) {
    if (entry.arch != added.arch || entry.source != added.source) continue;
    entry.cubin = entry.cubin || added.cubin;
    entry.ptx = entry.ptx || added.ptx;
    return list;
  }
  const auto place = std::find_if(list.entries.begin(), list.entries.end(),
                                  [&](const ArchEntry& entry) { return added.arch < entry.arch; });
  list.entries.insert(place, added);
  return list;
}

// Tries the GPU's own target, then the older ones, as cubins first and PTX last.
ArchList covering(const Code& code, ArchList list, Version toolkit, const TargetGpu& target) {
  if (has_image_for(list, toolkit, target)) return list;
  const Capability gpu = target.gpu->capability;
  for (const bool ptx : {false, true}) {
    for (Arch arch{gpu.number}; arch.number >= (ptx ? 10 : 10 * gpu.major_number());
         --arch.number) {
      const bool exists = arch.number == gpu.number || find_architecture(arch.capability());
      if (!exists || !can_build(code, toolkit, arch)) continue;
      ArchList longer = buildable_part(code, with_entry(list, {arch, true, ptx}), toolkit);
      if (has_image_for(longer, toolkit, target)) return longer;
      if (ptx) break;  // older PTX would fare no better
    }
  }
  return list;
}

// Nearest to the present toolkit first.
std::vector<Version> toolkits_around(Version toolkit) {
  const std::vector<Version> all = released_toolkits();
  std::vector<Version> ordered;
  auto newer = std::upper_bound(all.begin(), all.end(), toolkit);
  auto older = std::make_reverse_iterator(std::lower_bound(all.begin(), all.end(), toolkit));
  while (newer != all.end() || older != all.rend()) {
    if (newer != all.end()) ordered.push_back(*newer++);
    if (older != all.rend()) ordered.push_back(*older++);
  }
  return ordered;
}

// The number of lists, if it is not among them.
size_t index_of(const ArchList& list, const std::vector<ArchList>& lists) {
  const auto is_same = [&](const ArchList& other) { return other.entries == list.entries; };
  return static_cast<size_t>(std::find_if(lists.begin(), lists.end(), is_same) - lists.begin());
}

size_t add_list_of(const Unit& unit, std::vector<ArchList>& lists) {
  ArchList list = list_of(unit.images);
  const size_t index = index_of(list, lists);
  if (index == lists.size()) lists.push_back(std::move(list));
  return index;
}

void add(std::vector<Remedy>& remedies, std::optional<Remedy> remedy) {
  if (remedy) remedies.push_back(std::move(*remedy));
}

}  // namespace

std::vector<Remedy> machine_remedies(const Assessor& assessor, const std::vector<size_t>& codes,
                                     const Targets& failing, Cause cause) {
  const auto cures = [&](const auto& change) {
    return std::all_of(failing.begin(), failing.end(), [&](const TargetGpu& target) {
      const std::optional<TargetGpu> changed = change(target);
      return changed && is_cured(assessor.assess(*changed), codes, cause);
    });
  };
  std::vector<Remedy> remedies;
  if (cures([](TargetGpu target) -> std::optional<TargetGpu> {
        if (target.jit.forced_by.empty() && target.jit.disabled_by.empty()) return std::nullopt;
        target.jit = {};
        return target;
      })) {
    remedies.push_back({Remedy::Kind::environment});
  }
  Driver driver;
  for (const TargetGpu& target : failing) {
    if (!target.driver.is_known()) return remedies;
    driver = newer_of(driver, driver_for(assessor.assess(target.with_driver({})), codes, cause));
  }
  // Only a driver that has dropped the GPU is mended by an older one.
  if (cures([&](const TargetGpu& target) -> std::optional<TargetGpu> {
        const bool helps = is_older(target.driver, driver) || cause == Cause::driver_dropped_gpu;
        return driver.cuda && helps ? std::optional(target.with_driver(driver)) : std::nullopt;
      })) {
    remedies.push_back({Remedy::Kind::driver});
    remedies.back().driver = driver;
  }
  return remedies;
}

Rebuilder::Rebuilder(const Code& code, const std::vector<const Unit*>& units, Targets working,
                     Targets wanted)
    : code_(code), working_(std::move(working)), wanted_(std::move(wanted)) {
  for (const Unit* unit : units) add_list_of(*unit, lists_);
  for (const Unit& unit : code.units) {
    if (unit.role != UnitRole::device_runtime && unit.role != UnitRole::nvidia)
      roles_.emplace(add_list_of(unit, all_lists_), unit.role);
  }
  if (code.list) all_lists_ = {*code.list};
  if (all_lists_.empty()) all_lists_.emplace_back();
  if (all_lists_.size() == 1) {
    lists_ = all_lists_;
    append(wanted_, working_);
  } else if (lists_.empty() || code.is_nvidias()) {
    // The widest list stands for the code; the others are for single architectures.
    lists_ = {*std::max_element(all_lists_.begin(), all_lists_.end(), [](auto& a, auto& b) {
      return a.entries.size() < b.entries.size();
    })};
  }
  toolkit_ = code.toolkit.value_or(Version{});
  for (const ArchList& list : lists_) {
    if (!code.toolkit || code.toolkit_is_lower_bound)
      toolkit_ = std::max(toolkit_, oldest_toolkit_for(list));
  }
}

std::vector<Remedy> Rebuilder::for_failure(const Targets& failing, bool has_cheaper_fix,
                                           bool driver_helps) {
  std::vector<Remedy> remedies;
  if (!code_.is_nvidias() && !code_.units.empty()) {
    add(remedies, by_packing(failing));
    const Rebuild& longer = rebuild_for_all(toolkit_);
    const Remedy remedy = remedy_for(longer, Remedy::Kind::list);
    if (remedy.changes_list && runs_on_all(longer.code, failing)) remedies.push_back(remedy);
  }
  const bool is_cheap = has_cheaper_fix || !remedies.empty();
  if (!is_cheap || driver_helps) add(remedies, by_toolkit(failing, is_cheap));
  if (!is_cheap && !driver_helps) add(remedies, by_rebuild_and_driver(failing));
  return remedies;
}

std::optional<Remedy> Rebuilder::adding(const std::vector<Arch>& targets) const {
  std::vector<ArchList> lists = lists_;
  for (const Arch arch : targets) {
    if (code_.is_nvidias() || !can_build(code_, toolkit_, arch)) return std::nullopt;
    for (ArchList& list : lists) list = with_entry(list, {arch, true, false});
  }
  const Rebuild rebuilt = rebuild(std::move(lists), toolkit_, {});
  const Remedy remedy = remedy_for(rebuilt, Remedy::Kind::list);
  const bool is_native = std::all_of(wanted_.begin(), wanted_.end(), [&](const TargetGpu& target) {
    const bool is_meant = std::any_of(targets.begin(), targets.end(), [&](Arch arch) {
      return arch.capability() == target.gpu->capability;
    });
    return !is_meant || assess(rebuilt.code, target).support == Support::native;
  });
  return remedy.changes_list && is_native ? std::optional(remedy) : std::nullopt;
}

std::vector<Remedy> Rebuilder::for_unbuildable_list() {
  std::vector<Remedy> remedies;
  const Rebuild& shorter = rebuild_for_all(toolkit_);
  if (shorter.outcome == Outcome::serves_all)
    remedies.push_back(remedy_for(shorter, Remedy::Kind::list));
  for (const Version toolkit : toolkits_around(toolkit_)) {
    const Rebuild& other = rebuild_for_all(toolkit);
    const bool keeps_list = buildable_part(code_, lists_[0], toolkit).entries == lists_[0].entries;
    if (other.outcome != Outcome::serves_all || (!keeps_list && !remedies.empty())) continue;
    remedies.push_back(remedy_for(other, Remedy::Kind::toolkit));
    break;
  }
  if (remedies.empty() && !wanted_.empty()) add(remedies, by_toolkit(wanted_, false));
  if (remedies.empty() && !wanted_.empty()) add(remedies, by_rebuild_and_driver(wanted_));
  return remedies;
}

std::vector<Image> Rebuilder::images_with(const ArchList& list, Version toolkit) const {
  return images_of(buildable_part(code_, list, toolkit), toolkit);
}

Code Rebuilder::with_other_lists(const Rebuild& rebuilt, const TargetGpu& target) const {
  Code whole = rebuilt.code;
  if (code_.is_nvidias()) return whole;
  const Version toolkit = *whole.toolkit;
  // Gaps may be excused now only by an `a` or `f` target that this toolkit lacks.
  const bool loses_excuse =
      std::any_of(all_lists_.begin(), all_lists_.end(), [&](const ArchList& list) {
        return has_specific_target({images_of(list, toolkit_)}) &&
               !has_specific_target({images_with(list, toolkit)});
      });
  for (const ArchList& list : all_lists_) {
    if (index_of(list, lists_) < lists_.size()) continue;
    if (!loses_excuse && choose_image(images_of(list, toolkit_), toolkit_, target).image == nullptr)
      continue;
    whole.units.push_back({images_with(list, toolkit)});
  }
  return whole;
}

bool Rebuilder::all_of_it_runs(const Rebuild& rebuilt, const Targets& targets) const {
  return std::all_of(targets.begin(), targets.end(), [&](const TargetGpu& target) {
    return surely_runs(assess(with_other_lists(rebuilt, target), target));
  });
}

// Whether a gap is evidently meant depends on how wide each list is, and a rebuild changes that.
bool Rebuilder::loses_an_excuse(const Rebuild& rebuilt) const {
  if (all_lists_.size() == 1 || code_.is_nvidias() ||
      std::none_of(code_.units.begin(), code_.units.end(), has_specific_target))
    return false;
  std::vector<Code> before(1);
  std::vector<Code> after(1);
  before[0].toolkit = toolkit_;
  after[0].toolkit = rebuilt.code.toolkit;
  for (const auto& [place, role] : roles_) {
    const ArchList& list = all_lists_[place];
    const size_t index = index_of(list, lists_);
    before[0].units.push_back({images_of(list, toolkit_), role});
    after[0].units.push_back({index < lists_.size() ? rebuilt.code.units[index].images
                                                    : images_with(list, *after[0].toolkit),
                              role});
  }
  return std::any_of(working_.begin(), working_.end(), [&](const TargetGpu& target) {
    return Assessor(after, {}).assess(target).fails() &&
           !Assessor(before, {}).assess(target).fails();
  });
}

// A target that this toolkit cannot build does not work now either, so it is no loss.
bool Rebuilder::keeps_every_target(Version toolkit) const {
  if (code_.is_nvidias()) return true;
  return std::all_of(all_lists_.begin(), all_lists_.end(), [&](const ArchList& list) {
    return std::all_of(list.entries.begin(), list.entries.end(), [&](const ArchEntry& entry) {
      const auto renamed = renamed_arch(entry.arch);
      return can_build(code_, toolkit, entry.arch) || !can_build(code_, toolkit_, entry.arch) ||
             (renamed && can_build(code_, toolkit, *renamed));
    });
  });
}

Rebuilder::Rebuild Rebuilder::rebuild(std::vector<ArchList> lists, Version toolkit,
                                      const Targets& gpus) const {
  Rebuild result;
  result.code.toolkit = toolkit;
  result.code.needs.os = code_.needs.os;
  for (ArchList& list : lists) {
    list = buildable_part(code_, std::move(list), toolkit);
    for (const TargetGpu& target : gpus) list = covering(code_, std::move(list), toolkit, target);
    list = expand_list(std::move(list), toolkit);
    result.code.units.push_back({images_of(list, toolkit)});
  }
  result.lists = std::move(lists);
  const auto fails = [&](const TargetGpu& target) { return assess(result.code, target).fails(); };
  // Where the code has several lists, only the toolkit can take a GPU from the others.
  const auto breaks = [&](const TargetGpu& target) {
    if (all_lists_.size() == 1) return fails(target);
    const auto stops = [&](const ArchList& list) {
      return has_image_for(list, toolkit_, target) &&
             !has_image_for(buildable_part(code_, list, toolkit), toolkit, target);
    };
    return is_dropped_by(toolkit, target.gpu->capability) ||
           assess({"", {}, {}, toolkit}, target).fails() ||
           (!code_.is_nvidias() && std::any_of(all_lists_.begin(), all_lists_.end(), stops));
  };
  if (!keeps_every_target(toolkit) || std::any_of(working_.begin(), working_.end(), breaks) ||
      loses_an_excuse(result))
    return result;
  result.outcome = std::any_of(wanted_.begin(), wanted_.end(), fails) ? Outcome::breaks_none
                                                                      : Outcome::serves_all;
  return result;
}

const Rebuilder::Rebuild& Rebuilder::rebuild_for_all(Version toolkit) {
  const auto known = rebuilds_.find(toolkit);
  if (known != rebuilds_.end()) return known->second;
  return rebuilds_[toolkit] = rebuild(lists_, toolkit, wanted_);
}

Remedy Rebuilder::remedy_for(const Rebuild& rebuilt, Remedy::Kind kind) const {
  Remedy remedy{kind, rebuilt.lists.front(), all_lists_.size() > 1};
  remedy.changes_list = !code_.units.empty() && remedy.list->entries != lists_.front().entries;
  if (remedy.only_adds) {
    remedy.list->entries.clear();
    for (size_t index = 0; index < lists_.size(); ++index) {
      for (const ArchEntry& entry : rebuilt.lists[index].entries) {
        if (!holds(lists_[index].entries, entry)) remedy.list = with_entry(*remedy.list, entry);
      }
    }
    remedy.changes_list = !remedy.list->entries.empty();
  }
  remedy.toolkit = rebuilt.code.toolkit;
  remedy.changes_toolkit = remedy.toolkit != toolkit_;
  remedy.changes_packing = remedy.list->packing.mode != lists_.front().packing.mode;
  remedy.separate_build = rebuilt.outcome == Outcome::breaks_others;
  return remedy;
}

std::optional<Remedy> Rebuilder::by_packing(const Targets& failing) const {
  if (!assess(code_, failing.front()).find(Cause::compression_too_new)) return std::nullopt;
  std::vector<ArchList> lists = lists_;
  for (ArchList& list : lists) list.packing.mode = CompressMode::speed;
  const Rebuild repacked = rebuild(std::move(lists), toolkit_, wanted_);
  if (!runs_on_all(repacked.code, failing)) return std::nullopt;
  return remedy_for(repacked, Remedy::Kind::packing);
}

std::optional<Remedy> Rebuilder::by_toolkit(const Targets& failing, bool only_with_same_list) {
  const Rebuild* best = nullptr;
  for (const Version toolkit : toolkits_around(toolkit_)) {
    // Trying the runtime alone first saves most of the work.
    if (!runs_on_all({"", {}, {}, toolkit}, failing)) continue;
    const Rebuild& rebuilt = rebuild_for_all(toolkit);
    if (only_with_same_list && remedy_for(rebuilt, {}).changes_list) continue;
    if (only_with_same_list && rebuilt.outcome == Outcome::breaks_others) continue;
    if (!all_of_it_runs(rebuilt, failing)) continue;
    if (best == nullptr || rebuilt.outcome > best->outcome) best = &rebuilt;
    if (best->outcome == Outcome::serves_all) break;
  }
  if (best == nullptr) return std::nullopt;
  return remedy_for(*best, Remedy::Kind::toolkit);
}

std::optional<Remedy> Rebuilder::by_rebuild_and_driver(const Targets& failing) const {
  Targets with_any_driver;
  for (const TargetGpu& target : failing) {
    if (!target.driver.is_known()) return std::nullopt;
    with_any_driver.push_back(target.with_driver({}));
  }
  std::vector<Version> toolkits = toolkits_around(toolkit_);
  if (!code_.is_nvidias()) toolkits.insert(toolkits.begin(), toolkit_);
  for (const Version toolkit : toolkits) {
    const Rebuild rebuilt = rebuild(lists_, toolkit, with_any_driver);
    if (!all_of_it_runs(rebuilt, with_any_driver)) continue;
    if (all_of_it_runs(rebuilt, failing)) return std::nullopt;  // that needs no other driver
    Driver driver;
    for (const TargetGpu& target : with_any_driver) {
      driver = newer_of(driver, assess(with_other_lists(rebuilt, target), target).oldest_driver);
    }
    Targets updated;
    for (const TargetGpu& target : failing) updated.push_back(target.with_driver(driver));
    if (!all_of_it_runs(rebuilt, updated)) continue;
    Remedy remedy = remedy_for(rebuilt, Remedy::Kind::rebuild_and_driver);
    remedy.driver = driver;
    return remedy;
  }
  return std::nullopt;
}

}  // namespace cudacompat
