#include "matrix/rules/root_causes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "matrix/lists/list_images.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/kernel_stubs.hpp"

namespace cudacompat {
namespace {

using Targets = std::vector<TargetGpu>;

// What must be equal, beside the cause, for two problems to have one root.
std::string distinction_of(const Occurrence& found, const Judgement& judgement) {
  const Problem& problem = *found.problem;
  const Code& code = found.code();
  switch (problem.cause) {
    case Cause::list_unusable:
      return code.expected.unusable_because;
    case Cause::list_unbuildable:
      return to_string(*code.list);
    case Cause::lacks_intended:
    case Cause::lacks_requested:
    case Cause::narrower_than_target:
    case Cause::symbol_missing:
    case Cause::image_requirement:
    case Cause::wrong_platform:
      return join(problem.names, " ");
    case Cause::load_failed:
      return concat(problem.error);
    case Cause::no_image:
      break;
    default:
      return "";
  }
  if (problem.severity != Severity::error) return "";
  // Code that lacks other GPUs has another list at fault.
  std::string pattern = found.assessment().runs ? "part" : "all";
  for (const GpuAssessment& gpu : judgement.gpus) {
    const Problem* gap = gpu.codes[found.index].find(Cause::no_image);
    pattern += gap != nullptr && gap->severity == Severity::error ? '1' : '0';
  }
  return pattern;
}

using CauseKey = std::tuple<Cause, Severity, Intent, std::string>;

// Why a part of NVIDIA's libraries does not run is of no concern to their user.
CauseKey key_of(const Occurrence& found, const Judgement& judgement) {
  const Problem& problem = *found.problem;
  if (problem.intent == Intent::nvidia) return {Cause::none, problem.severity, problem.intent, ""};
  return {problem.cause, problem.severity, problem.intent, distinction_of(found, judgement)};
}

// Equal for code that the same change would mend.
std::string recipe_of(const Occurrence& found) {
  const Code& code = found.code();
  std::set<std::string> lists;
  for (const Unit& unit : code.units) lists.insert(join(unit.images, " "));
  const bool place_is_target = code.origin.kind == ListOrigin::Kind::property;
  return concat(code.is_nvidias() ? code.subject : "", code.toolkit.value_or(Version{}),
                static_cast<int>(code.origin.kind), place_is_target ? "" : code.origin.place,
                static_cast<int>(code.package.installer), join(lists, ","));
}

// The codes that share a recipe, and the means to rebuild them.
struct Recipe {
  RootCause part;
  Rebuilder rebuilder;
};

// A driver that does not start hides the gaps, which a rebuild must fill all the same.
std::vector<const Unit*> units_at_fault(const Occurrence& found, const Judgement& judgement) {
  if (!found.problem->units.empty() || found.target().gpu == nullptr) return found.problem->units;
  std::vector<const Unit*> units;
  const GpuAssessment any_driver = judgement.assessor.assess(found.target().with_driver({}));
  for (const Problem& problem : any_driver.codes[found.index].problems) {
    if (problem.severity == Severity::error || problem.cause == Cause::unconfirmed_image)
      append(units, problem.units);
  }
  return units;
}

Rebuilder rebuilder_for(const RootCause& part, const Judgement& judgement) {
  const Occurrence& first = part.first();
  std::vector<const Unit*> units;
  for (const Occurrence& found : part.occurrences) {
    if (found.index == first.index) append(units, units_at_fault(found, judgement));
  }
  Targets working;
  Targets wanted = part.gpus();
  for (const GpuAssessment& gpu : judgement.gpus) {
    const Assessment& assessment = gpu.codes[first.index];
    if (assessment.fails()) wanted.push_back(gpu.target);
    if (assessment.runs && !assessment.fails()) working.push_back(gpu.target);
  }
  return {first.code(), units, std::move(working), std::move(wanted)};
}

std::vector<Recipe> recipes_of(const RootCause& cause, const Judgement& judgement) {
  std::map<size_t, size_t> place_of_code;
  std::map<std::string, size_t> place_of_recipe;
  std::vector<RootCause> parts;
  for (const Occurrence& found : cause.occurrences) {
    const auto [place, is_new] = place_of_code.try_emplace(found.index);
    if (is_new)
      place->second = place_of_recipe.try_emplace(recipe_of(found), parts.size()).first->second;
    parts.resize(place_of_recipe.size());
    parts[place->second].occurrences.push_back(found);
  }
  std::vector<Recipe> recipes;
  for (const RootCause& part : parts) recipes.push_back({part, rebuilder_for(part, judgement)});
  return recipes;
}

Targets among(const Targets& some, const Targets& others) {
  Targets shared = some;
  remove_where(shared, [&](const TargetGpu& target) {
    return std::none_of(others.begin(), others.end(),
                        [&](const TargetGpu& other) { return other.gpu == target.gpu; });
  });
  return shared;
}

// Changes of one kind for every recipe, or failing that the cheapest for each.
void add_rebuilds(const std::vector<std::vector<Step>>& options, const Targets& gpus,
                  std::vector<Solution>& solutions) {
  if (options.empty()) return;
  const size_t before = solutions.size();
  for (const Step& lead : options.front()) {
    Solution solution{{}, gpus};
    for (const std::vector<Step>& steps : options) {
      const auto same = std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
        return step.remedy.kind == lead.remedy.kind;
      });
      if (same != steps.end()) solution.steps.push_back(*same);
    }
    if (solution.steps.size() == options.size()) solutions.push_back(std::move(solution));
  }
  if (solutions.size() != before) return;
  Solution mixed{{}, gpus};
  for (const std::vector<Step>& steps : options) {
    if (steps.empty()) return;
    mixed.steps.push_back(steps.front());
  }
  solutions.push_back(std::move(mixed));
}

// Less is cheaper. A package that is not installed may be in its user's hands, and then one with
// several lists is harder to rebuild than a driver is to update.
int cost_of(const Solution& solution) {
  const Step& step = solution.steps.front();
  const bool is_hard =
      step.remedy.only_adds &&
      std::any_of(step.codes.begin(), step.codes.end(), [](const Code* code) {
        return code->package.installer != Package::Installer::none && code->package.name.empty();
      });
  constexpr int highest = static_cast<int>(Remedy::Kind::rebuild_and_driver);
  return static_cast<int>(step.remedy.kind) + (is_hard ? highest : 0);
}

std::vector<Solution> solve_failure(const RootCause& cause, std::vector<Recipe>& recipes,
                                    const Targets& gpus, const Judgement& judgement) {
  std::vector<size_t> codes;
  for (const Occurrence& found : cause.occurrences) codes.push_back(found.index);
  std::vector<Solution> solutions;
  bool by_environment = false;
  bool by_driver = false;
  for (const Remedy& remedy :
       machine_remedies(judgement.assessor, codes, gpus, cause.problem().cause)) {
    (remedy.driver ? by_driver : by_environment) = true;
    solutions.push_back({{{remedy}}, gpus});
  }
  std::vector<std::vector<Step>> options;
  for (Recipe& recipe : recipes) {
    const Targets failing = among(gpus, recipe.part.gpus());
    if (failing.empty()) continue;
    std::vector<Step>& steps = options.emplace_back();
    for (const Remedy& remedy : recipe.rebuilder.for_failure(failing, by_environment, by_driver)) {
      steps.push_back({remedy, recipe.part.codes()});
    }
  }
  add_rebuilds(options, gpus, solutions);
  std::stable_sort(solutions.begin(), solutions.end(),
                   [](const Solution& a, const Solution& b) { return cost_of(a) < cost_of(b); });
  return solutions;
}

// Where nothing cures all the GPUs at once, each gets its cheapest fix.
std::vector<Solution> solve_failure(const RootCause& cause, std::vector<Recipe> recipes,
                                    const Judgement& judgement) {
  const Targets gpus = cause.gpus();
  std::vector<Solution> solutions = solve_failure(cause, recipes, gpus, judgement);
  if (!solutions.empty() || gpus.size() == 1) return solutions;
  for (const TargetGpu& gpu : gpus) {
    const std::vector<Solution> own = solve_failure(cause, recipes, {gpu}, judgement);
    if (!own.empty()) solutions.emplace_back(own.front()).is_for_some_gpus = true;
  }
  return solutions;
}

std::vector<Solution> solve_by_adding(const RootCause& cause, const Judgement& judgement) {
  std::vector<std::vector<Step>> options;
  for (const Recipe& recipe : recipes_of(cause, judgement)) {
    std::vector<Arch> targets;
    for (const TargetGpu& target : recipe.part.gpus()) {
      const Capability gpu = target.gpu->capability;
      add_once(targets, cause.problem().cause == Cause::kernel_refuses ? most_specific_target(gpu)
                                                                       : Arch{gpu.number});
    }
    std::vector<Step>& steps = options.emplace_back();
    if (const auto remedy = recipe.rebuilder.adding(targets))
      steps.push_back({*remedy, recipe.part.codes()});
  }
  std::vector<Solution> solutions;
  add_rebuilds(options, cause.gpus(), solutions);
  return solutions;
}

// The list that the user meant, or else one for the GPUs or, with none known, for every generation.
ArchList wanted_list(const Code& code, Cause cause, const Targets& gpus) {
  if (cause == Cause::list_unbuildable) return *code.list;
  if (cause == Cause::lacks_intended) return *code.expected.intended;
  if (cause == Cause::list_overridden) return *code.expected.overridden;
  if (code.expected.guess) return *code.expected.guess;
  std::vector<Image> images;
  for (const TargetGpu& target : gpus) {
    for (const ImageKind kind : {ImageKind::cubin, ImageKind::ptx})
      images.push_back({kind, {target.gpu->capability.number}});
  }
  return images.empty() ? ArchList{{}, Shorthand::all_major} : list_of(images);
}

std::vector<Solution> solve_list(const RootCause& cause, const Judgement& judgement) {
  std::vector<std::vector<Step>> options;
  Targets gpus;
  for (const Recipe& recipe : recipes_of(cause, judgement)) {
    const Code& code = recipe.part.first().code();
    gpus.clear();
    for (const GpuAssessment& gpu : judgement.gpus) {
      if (!is_display_board(gpu.target, code.toolkit)) gpus.push_back(gpu.target);
    }
    const ArchList list = wanted_list(code, cause.problem().cause, gpus);
    Code meant = code_of(expand_list(list, code.toolkit.value()), *code.toolkit, "");
    meant.compiler_targets = code.compiler_targets;
    std::vector<Step>& steps = options.emplace_back();
    for (Remedy remedy : Rebuilder(meant, {}, {}, gpus).for_unbuildable_list()) {
      if (cause.problem().cause != Cause::list_unbuildable && !remedy.changes_list) {
        remedy.list = list;
        remedy.changes_list = true;
      }
      steps.push_back({remedy, recipe.part.codes()});
    }
  }
  std::vector<Solution> solutions;
  add_rebuilds(options, gpus, solutions);
  return solutions;
}

}  // namespace

std::vector<const Code*> RootCause::codes() const {
  std::set<const Code*> codes;
  for (const Occurrence& found : occurrences) codes.insert(&found.code());
  return {codes.begin(), codes.end()};
}

std::vector<TargetGpu> RootCause::gpus() const {
  std::vector<TargetGpu> gpus;
  for (const Occurrence& found : occurrences) {
    const Gpu* gpu = found.target().gpu;
    if (gpu != nullptr && (gpus.empty() || gpus.back().gpu != gpu)) gpus.push_back(found.target());
  }
  return gpus;
}

std::vector<RootCause> root_causes(const Judgement& judgement) {
  std::vector<RootCause> causes;
  std::map<CauseKey, size_t> places;
  const auto add_all = [&](const GpuAssessment& gpu) {
    for (size_t index = 0; index < gpu.codes.size(); ++index) {
      if (!gpu.codes[index].counts) continue;
      for (const Problem& problem : gpu.codes[index].problems) {
        const Occurrence found{&gpu, index, &problem};
        const size_t place =
            places.try_emplace(key_of(found, judgement), causes.size()).first->second;
        causes.resize(places.size());
        causes[place].occurrences.push_back(found);
      }
    }
  };
  add_all(judgement.anywhere);
  for (const GpuAssessment& gpu : judgement.gpus) add_all(gpu);
  std::stable_sort(causes.begin(), causes.end(), [](const RootCause& a, const RootCause& b) {
    return a.problem().severity > b.problem().severity;
  });
  return causes;
}

std::vector<Solution> solutions_for(const RootCause& cause, const Judgement& judgement) {
  if (cause.problem().intent != Intent::none || cause.problem().severity == Severity::note)
    return {};
  switch (cause.problem().cause) {
    case Cause::list_unusable:
    case Cause::list_unbuildable:
    case Cause::list_left_at_default:
    case Cause::list_overridden:
    case Cause::lacks_intended:
      return solve_list(cause, judgement);
    case Cause::driver_older_than_runtime:
    case Cause::driver_older_than_gpu:
    case Cause::driver_dropped_gpu:
    case Cause::no_driver_will_do:
    case Cause::no_image:
    case Cause::jit_disabled:
    case Cause::jit_broken:
    case Cause::ptx_too_new:
    case Cause::cubin_too_new:
    case Cause::compression_too_new:
      return solve_failure(cause, recipes_of(cause, judgement), judgement);
    case Cause::jit_only:
    case Cause::unconfirmed_image:
    case Cause::device_synchronize:
    case Cause::body_in_newer_image:
    case Cause::kernel_refuses:
      return solve_by_adding(cause, judgement);
    case Cause::driver_lacks_call:
    case Cause::runtime_call_too_new:
    case Cause::nvrtc_too_new:
    case Cause::image_requirement:
    case Cause::compat_unsupported:
    case Cause::compat_mismatch:
      return solve_failure(cause, {}, judgement);
    default:
      return {};
  }
}

}  // namespace cudacompat
