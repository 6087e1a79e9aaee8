// Finds fixes by trying each change and assessing the outcome, so that a fix is offered only if it
// works. A rebuild keeps every target that the code has, or is marked as a separate build.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "matrix/rules/assessor.hpp"

namespace cudacompat {

// What a fix changes.
struct Remedy {
  // From the cheapest.
  enum class Kind { environment, packing, list, toolkit, driver, rebuild_and_driver };

  Kind kind = Kind::list;
  std::optional<ArchList> list;  // the new one, or what to add where the code has several
  bool only_adds = false;
  bool changes_list = false;
  std::optional<Version> toolkit;
  bool changes_toolkit = false;
  bool changes_packing = false;
  std::optional<Driver> driver;
  bool separate_build = false;  // serves these GPUs, but not all that the code serves now

  bool rebuilds() const { return changes_list || changes_toolkit || changes_packing; }
};

// Unsetting the variables that steer JIT, and the oldest driver that helps. `cause` must be gone
// from every one of `codes`, given by index, on every one of `failing`.
std::vector<Remedy> machine_remedies(const Assessor& assessor, const std::vector<size_t>& codes,
                                     const std::vector<TargetGpu>& failing, Cause cause);

// The ways to build one piece of code again.
class Rebuilder {
 public:
  // `units` are those at fault; with none, all are. `working` are the GPUs that the code serves
  // now, and `wanted` those that it should serve too if it can.
  Rebuilder(const Code& code, const std::vector<const Unit*>& units, std::vector<TargetGpu> working,
            std::vector<TargetGpu> wanted);

  // Cheapest first. Beside a cheaper fix, another toolkit is worth naming only as a way to spare a
  // driver update.
  std::vector<Remedy> for_failure(const std::vector<TargetGpu>& failing, bool has_cheaper_fix,
                                  bool driver_helps);
  // Adds machine code for these targets.
  std::optional<Remedy> adding(const std::vector<Arch>& targets) const;
  std::vector<Remedy> for_unbuildable_list();

 private:
  // Better is greater.
  enum class Outcome { breaks_others, breaks_none, serves_all };

  struct Rebuild {
    std::vector<ArchList> lists;
    Code code;
    Outcome outcome = Outcome::breaks_others;
  };

  Rebuild rebuild(std::vector<ArchList> lists, Version toolkit,
                  const std::vector<TargetGpu>& gpus) const;
  const Rebuild& rebuild_for_all(Version toolkit);
  std::vector<Image> images_with(const ArchList& list, Version toolkit) const;
  // The rebuilt code, with those of the other lists that serve the GPU now. Another toolkit or
  // driver bears on them too.
  Code with_other_lists(const Rebuild& rebuilt, const TargetGpu& target) const;
  bool all_of_it_runs(const Rebuild& rebuilt, const std::vector<TargetGpu>& targets) const;
  bool loses_an_excuse(const Rebuild& rebuilt) const;
  bool keeps_every_target(Version toolkit) const;
  Remedy remedy_for(const Rebuild& rebuilt, Remedy::Kind kind) const;

  std::optional<Remedy> by_packing(const std::vector<TargetGpu>& failing) const;
  std::optional<Remedy> by_toolkit(const std::vector<TargetGpu>& failing, bool only_with_same_list);
  std::optional<Remedy> by_rebuild_and_driver(const std::vector<TargetGpu>& failing) const;

  const Code& code_;
  std::vector<TargetGpu> working_;
  std::vector<TargetGpu> wanted_;
  std::vector<ArchList> lists_;                  // of the units at fault
  std::vector<ArchList> all_lists_;              // of every unit
  std::set<std::pair<size_t, UnitRole>> roles_;  // of the units of each of all_lists_
  Version toolkit_;
  std::map<Version, Rebuild> rebuilds_;
};

}  // namespace cudacompat
