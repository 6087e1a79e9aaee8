#include "probe/cmake/configure/list_planner.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "matrix/findings/project_summary.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/rules/list_rules.hpp"
#include "probe/cmake/configure/list_origin.hpp"
#include "probe/cmake/configure/resolve_flags.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

using Origin = ListOrigin::Kind;

class ListPlanner {
 public:
  ListPlanner(const Request& request, std::vector<TargetWithFlags>& described,
              const ListCompiler& compiler, Plan& plan)
      : request_(request),
        described_(described),
        compiler_(compiler),
        plan_(plan),
        origins_(request, plan.options) {}

  void run() {
    const bool has_code = std::any_of(plan_.targets.begin(), plan_.targets.end(),
                                      std::mem_fn(&PlannedTarget::may_have_code));
    for (Check& check : plan_.checks) {
      if (check.intended) check.intended = expanded(*check.intended);
      if (!has_code && check.named_targets.empty()) add_list_alone(check);
    }
    resolve_choices();
    for (size_t index = 0; index < plan_.targets.size(); ++index) {
      if (plan_.targets[index].groups.empty()) continue;
      mark_narrowed(plan_.targets[index]);
      trace_list(plan_.targets[index], described_[index]);
    }
    for (ResolvedFlags& resolved : resolved_) plan_.flag_sets.push_back(std::move(resolved.set));
    if (has_code) require_list();
    choose_probed();
  }

 private:
  ArchList expanded(const ArchList& list) const {
    try {
      return expand_list(
          list, compiler_.setup.cuda.toolkit,
          list.shorthand == Shorthand::native ? compiler_.native_gpus() : std::vector<Gpu>{});
    } catch (const InputError& error) {
      throw InputError("in ARCHITECTURES, ", error.what());
    }
  }

  void add_list_alone(Check& check) {
    FlagChoice choice = folder_choice(request_, request_.cuda_folder());
    if (check.intended) {
      choice.architectures = spell(*check.intended, Spelling::cmake);
      choice.folder_arch_flags.clear();
    }
    check.targets.insert(plan_.targets.size());
    plan_.targets.push_back({whole_project, PlannedTarget::Kind::list_alone});
    if (check.intended) plan_.targets.back().origin = {Origin::keyword};
    TargetFlags& flags = described_.emplace_back().flags;
    flags.flags_place = choice.has_raw_flags() ? "CMAKE_CUDA_FLAGS" : "";
    flags.sources = {{std::move(choice), ""}};
  }

  void resolve_choices() {
    std::map<std::string, size_t> indices;
    std::vector<const FlagChoice*> choices;
    for (size_t index = 0; index < described_.size(); ++index) {
      for (const SourceFlags& source : described_[index].flags.sources) {
        const auto [place, is_new] = indices.try_emplace(source.choice.key(), choices.size());
        if (is_new) choices.push_back(&source.choice);
        plan_.targets[index].groups.push_back({place->second, false, source.first_source});
      }
    }
    resolved_.resize(choices.size());
    for_each_index(choices.size(), [&](size_t index) {
      resolved_[index] = resolve_flags(*choices[index], request_.project, compiler_);
    });
  }

  // A source with flags of its own is narrowed on purpose if it lacks what another source has.
  void mark_narrowed(PlannedTarget& target) const {
    for (SourceGroup& group : target.groups) {
      const auto& images = resolved_[group.flag_set].set.images;
      group.narrowed =
          !group.first_source.empty() &&
          std::any_of(target.groups.begin(), target.groups.end(), [&](const SourceGroup& other) {
            return !lacking_from(images, resolved_[other.flag_set].set.images).empty();
          });
    }
  }

  ListOrigin origin_of(const PlannedTarget& target, const TargetWithFlags& described) {
    const Record& folder =
        described.target ? request_.folder_of(*described.target) : request_.cuda_folder();
    ResolvedFlags& resolved = resolved_[target.groups.front().flag_set];
    const std::string& place = described.flags.flags_place;
    if (!place.empty() &&
        (resolved.fault_is_in_flags || resolved.set.list.spelling != Spelling::cmake)) {
      ListOrigin origin = origins_.of_flags(folder, resolved.set.list, place);
      if (origin.spelling == Spelling::pytorch) resolved.set.list.spelling = Spelling::pytorch;
      return origin;
    }
    if (resolved.fault_is_in_flags)
      return {Origin::flags, "NVCC_APPEND_FLAGS or NVCC_PREPEND_FLAGS"};
    resolved.set.list.spelling = Spelling::cmake;
    return origins_.of_list(folder,
                            described.target
                                ? described.target->properties.text("CUDA_ARCHITECTURES")
                                : folder.text("CMAKE_CUDA_ARCHITECTURES"),
                            target.name);
  }

  void trace_list(PlannedTarget& target, const TargetWithFlags& described) {
    if (target.origin.kind == Origin::unknown || target.origin.kind == Origin::user_input)
      target.origin = origin_of(target, described);
    if (described.target == nullptr) return;
    const auto& defaults = compiler_.defaults.images;
    target.left_at_default = described.flags.flags_place.empty() && !defaults.empty() &&
                             has_default_list(request_, *described.target, defaults.front().arch);
    if (!target.left_at_default && target.origin.kind != Origin::property &&
        target.origin.kind != Origin::flags && target.origin.spelling == Spelling::cmake) {
      const size_t set = target.groups.front().flag_set;
      const auto [known, is_new] = overridden_.try_emplace(set);
      if (is_new) known->second = overridden_list(request_, resolved_[set].set.list);
      target.overridden = known->second;
    }
  }

  // A cell of the matrix driver counts only if some target is built for its list.
  void require_list() {
    const std::string text = request_.project.text("CUDACOMPAT_REQUIRED_LIST");
    if (text.empty()) return;
    bool has_listed_target = false;
    for (size_t index = 0; index < plan_.targets.size(); ++index) {
      const PlannedTarget& target = plan_.targets[index];
      if (!target.has_cuda_sources || !plan_.is_checked(index)) continue;
      const std::string own = described_[index].target->properties.text("CUDA_ARCHITECTURES");
      const auto built =
          target.groups.empty() || is_cmake_true(own)
              ? architectures_in(own)
              : architectures_in(plan_.flag_sets[target.groups.front().flag_set].images);
      if (own == text || (!built.empty() && built == architectures_in(text))) return;
      has_listed_target = has_listed_target || !target.groups.empty();
    }
    const ArchList list = parse_arch_list(text);
    plan_.override_fails = true;
    for (PlannedTarget& target : plan_.targets) {
      if (target.has_cuda_sources) target.overridden = list;
    }
    for (Check& check : plan_.checks) {
      if (!has_listed_target || check.intended) check.intended = expanded(list);
    }
  }

  // The set that most checked targets use comes first; those that none uses are only for preflight.
  void choose_probed() {
    std::vector<size_t> uses(plan_.flag_sets.size());
    for (size_t index = 0; index < plan_.targets.size(); ++index) {
      if (!plan_.is_checked(index)) continue;
      for (const SourceGroup& group : plan_.targets[index].groups)
        uses[group.flag_set] += group.narrowed ? 1 : 2;
    }
    for (size_t index = 0; index < uses.size(); ++index) {
      if (uses[index] != 0 && can_be_built(plan_.code_of(plan_.flag_sets[index], "")))
        plan_.probed.push_back(index);
    }
    std::stable_sort(plan_.probed.begin(), plan_.probed.end(),
                     [&](size_t a, size_t b) { return uses[a] > uses[b]; });
  }

  const Request& request_;
  std::vector<TargetWithFlags>& described_;
  const ListCompiler& compiler_;
  Plan& plan_;
  OriginFinder origins_;
  std::vector<ResolvedFlags> resolved_;
  std::map<size_t, std::optional<ArchList>> overridden_;  // by flag set
};

}  // namespace

void plan_lists(const Request& request, std::vector<TargetWithFlags>& described,
                const ListCompiler* compiler, Plan& plan) {
  plan.options = architecture_options(request, plan.checks);
  for (PlannedTarget& target : plan.targets) target.origin = {Origin::unknown};
  for (const Check& check : plan.checks) {
    if (check.arch_variable.empty()) continue;
    for (const size_t index : check.targets)
      plan.targets[index].origin = declared_origin(plan.options, check.arch_variable);
  }
  if (compiler != nullptr) {
    plan.compiler = compiler->setup;
    ListPlanner(request, described, *compiler, plan).run();
  } else if (const std::string list = request.project.text("CUDACOMPAT_REQUIRED_LIST");
             !list.empty()) {
    for (Check& check : plan.checks) check.intended = parse_arch_list(list);
  }
}

}  // namespace cudacompat
