#pragma once

#include <map>
#include <string>
#include <vector>

#include "probe/cmake/configure/list_findings.hpp"
#include "probe/cmake/configure/resolve_flags.hpp"
#include "probe/cmake/request/target_graph.hpp"
#include "probe/cmake/plan.hpp"

namespace cudacompat {

// The name of the stand-in that is judged when a project has no CUDA target.
constexpr const char* list_alone = "the architecture list";

// Fills a plan with the project's CUDA targets and asks the compiler once for each set of flags.
class Planner {
 public:
  Planner(const Request& request, const TargetGraph& graph, const Toolchain& toolchain, Plan& plan);

  // Throws InputError for a name in TARGETS that is no target.
  void run();
  // What is wrong with the lists themselves.
  std::vector<Finding> review(const ListFindings& findings) const;

 private:
  void read_targets();
  void add_list_alone(Check& check);
  void cover(Check& check);
  size_t add_choice(const FlagChoice& choice);
  void resolve_choices();
  void mark_narrowed(PlannedTarget& target) const;
  ListOrigin origin_of(size_t planned);
  void set_aside_broken_lists();
  std::vector<Finding> compare_with_intent(const ListFindings& findings, const Check& check) const;
  void choose_probed();

  struct Source {
    const DescribedTarget* target;  // null for the list alone
    std::string flags_place;
  };

  const Request& request_;
  const TargetGraph& graph_;
  const Toolchain& toolchain_;
  Plan& plan_;
  std::map<std::string, Source> sources_;  // by the planned target's name
  std::map<std::string, size_t> index_of_choice_;
  std::vector<FlagChoice> choices_;
  std::vector<ResolvedFlags> resolved_;
  std::vector<PlannedTarget> broken_;
  std::map<const Record*, ListOrigin> folder_origins_;
};

}  // namespace cudacompat
