#include "matrix/findings/fix_wording.hpp"

#include <algorithm>

#include "matrix/findings/list_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

constexpr size_t names_shown = 3;

// Steps that read alike are said once, with all their subjects in the middle.
struct Action {
  std::string before;
  std::vector<std::string> subjects;
  std::string after;
};

std::string install_driver(const Driver& driver, const std::vector<TargetGpu>& gpus) {
  const auto is_jetson = [](const TargetGpu& target) { return is_tegra(target.gpu->capability); };
  if (std::all_of(gpus.begin(), gpus.end(), is_jetson)) {
    return concat("install a JetPack with CUDA ", *driver.cuda, " or newer");
  }
  std::optional<int> last_branch;
  for (const TargetGpu& target : gpus) {
    const auto last = last_branch_for(*target.gpu, target.machine->os);
    if (last) last_branch = std::min(*last, last_branch.value_or(*last));
  }
  return concat("install ", driver_or_newer(driver),
                last_branch ? concat(", up to branch R", *last_branch) : "");
}

std::string unset_variables(const std::vector<TargetGpu>& gpus) {
  std::vector<std::string> names;
  for (const TargetGpu& target : gpus) {
    for (const std::string& name : {target.jit.forced_by, target.jit.disabled_by}) {
      if (!name.empty()) add_once(names, name);
    }
  }
  return "unset " + join(names, " ");
}

Action replace_library(const Code& code, Version toolkit, const std::vector<TargetGpu>& gpus) {
  const NvidiaLibrary* library = find_nvidia_library(code.subject);
  Capability oldest{999};
  for (const TargetGpu& target : gpus) oldest = std::min(oldest, target.gpu->capability);
  const std::string release = library ? release_of(*library, toolkit, oldest) : "";
  const std::string title = library ? std::string(library->title) : brief_name(code);
  // The same release of cuDNN serves every toolkit of a major version.
  const bool is_by_major = release.empty() || title == "cuDNN";
  return {"use ",
          {release.empty() ? title : concat(title, ' ', release)},
          is_by_major && title != "the CUDA runtime" ? concat(" for CUDA ", toolkit.major)
                                                     : concat(" from CUDA ", toolkit)};
}

Action replace_package(const Code& code, const Remedy& remedy, const std::vector<TargetGpu>& gpus) {
  const bool is_conda = code.package.installer == Package::Installer::conda;
  if (!remedy.changes_toolkit) {
    return {"install a build of ",
            {code.package.name},
            concat(" with machine code for ", gpu_names(gpus))};
  }
  const bool is_other_major = remedy.toolkit->major != code.toolkit.value_or(Version{}).major;
  const std::string cuda =
      is_other_major ? concat(remedy.toolkit->major) : to_string(*remedy.toolkit);
  return {"install the build of ",
          {code.package.name},
          concat(" for CUDA ", cuda,
                 is_conda ? concat(": conda install \"cuda-version=", *remedy.toolkit, '"') : "")};
}

// "gemm.cu in ", for the units that the problem lies in; empty if it lies in all of the code.
std::string faulty_parts(const Code& code, const RootCause& cause) {
  std::vector<std::string> names;
  for (const Occurrence& found : cause.occurrences) {
    if (&found.code() != &code) continue;
    for (const Unit* unit : found.problem->units) {
      const bool is_borrowed = unit->role == UnitRole::dependency;
      const std::string source = unit->name.empty() ? "that code" : unit->name;
      add_once(names, !unit->library.empty() ? unit->library
                      : is_borrowed          ? "the static library with " + source
                                             : source);
    }
  }
  return names.empty() ? "" : join_first(names, names_shown) + " in ";
}

Action rebuild(const Code& code, const Remedy& remedy, const Solution& solution,
               const RootCause& cause) {
  ArchList list = *remedy.list;
  if (!code.list)
    list.spelling = can_spell(list, code.origin.spelling) ? code.origin.spelling : list.spelling;
  std::vector<std::string> changes;
  if (remedy.changes_toolkit) changes.push_back(concat("CUDA ", *remedy.toolkit));
  if (remedy.changes_list && !remedy.only_adds) changes.push_back(how_to_set(list, code.origin));
  if (remedy.changes_packing) {
    changes.emplace_back(list.packing.mode == CompressMode::speed ? "--compress-mode=speed"
                                                                  : "no --compress-mode flag");
  }
  if (remedy.changes_list && remedy.only_adds) {
    return {concat(remedy.separate_build ? "make a separate build for this GPU: " : "", "add ",
                   list, " to the architectures of ", faulty_parts(code, cause)),
            {brief_name(code)},
            changes.empty() ? "" : ", and build with " + join(changes, " and ")};
  }
  if (changes.empty())
    changes.push_back(concat("CUDA ", *remedy.toolkit, " and its default compression"));
  const bool is_configured = code.origin.kind != ListOrigin::Kind::user_input;
  // CMake keeps the compiler that it first found.
  const std::string afresh =
      remedy.changes_toolkit && is_configured ? ", configuring with --fresh" : "";
  if (remedy.separate_build) {
    const std::string how = concat(" for this GPU with ", join(changes, " and "), afresh);
    if (solution.steps.size() == 1) return {"make a separate build" + how};
    return {"make a separate build of ", {brief_name(code)}, how};
  }
  if (!code.list && (!is_configured || code.origin.kind == ListOrigin::Kind::unknown)) {
    return {"rebuild ", {brief_name(code)}, concat(" with ", join(changes, " and "), afresh)};
  }
  if (remedy.changes_toolkit || !remedy.changes_list)
    return {concat("build with ", join(changes, " and "), afresh)};
  changes.front() = how_to_change(list, code.origin);
  return {join(changes, " and ")};
}

std::vector<Action> actions_for(const Step& step, const Solution& solution,
                                const RootCause& cause) {
  const Remedy& remedy = step.remedy;
  if (remedy.kind == Remedy::Kind::environment) return {{unset_variables(solution.gpus)}};
  if (remedy.driver && !remedy.rebuilds()) return {};
  std::vector<Action> actions;
  std::vector<std::string> targets;
  for (const Code* code : step.codes) targets.push_back(code->origin.place);
  for (const Code* code : step.codes) {
    if (code->is_nvidias()) {
      actions.push_back(replace_library(*code, *remedy.toolkit, solution.gpus));
    } else if (!code->package.name.empty()) {
      actions.push_back(replace_package(*code, remedy, solution.gpus));
    } else if (code->origin.kind == ListOrigin::Kind::property && !remedy.only_adds) {
      Code all = *code;  // one command sets the property of every target
      all.origin.place = join(targets, " ");
      actions.push_back(rebuild(all, remedy, solution, cause));
      break;
    } else {
      actions.push_back(rebuild(*code, remedy, solution, cause));
    }
  }
  return actions;
}

std::string text_of(const Solution& solution, const RootCause& cause) {
  std::vector<Action> merged;
  Driver driver;
  for (const Step& step : solution.steps) {
    driver = newer_of(driver, step.remedy.driver.value_or(Driver{}));
    for (Action& action : actions_for(step, solution, cause)) {
      const auto same = std::find_if(merged.begin(), merged.end(), [&](const Action& other) {
        return other.before == action.before && other.after == action.after;
      });
      if (same == merged.end()) {
        merged.push_back(std::move(action));
      } else if (!action.subjects.empty()) {
        add_once(same->subjects, action.subjects.front());
      }
    }
  }
  std::vector<std::string> texts;
  for (const Action& action : merged) {
    texts.push_back(concat(action.before, join_first(action.subjects, names_shown), action.after));
  }
  if (driver.cuda) texts.push_back(install_driver(driver, solution.gpus));
  return join(texts, ", and ");
}

}  // namespace

std::vector<Fix> fixes_for(const std::vector<Solution>& solutions, const RootCause& cause) {
  std::vector<std::pair<std::string, std::vector<TargetGpu>>> distinct;
  for (const Solution& solution : solutions) {
    const std::string text = text_of(solution, cause);
    auto same = std::find_if(distinct.begin(), distinct.end(),
                             [&](const auto& other) { return other.first == text; });
    if (same == distinct.end()) same = distinct.insert(same, {text, {}});
    if (solution.is_for_some_gpus) append(same->second, solution.gpus);
  }
  std::vector<Fix> fixes;
  for (const auto& [text, gpus] : distinct) {
    fixes.push_back({gpus.empty() ? text : concat("for ", gpu_names(gpus), ": ", text)});
  }
  return fixes;
}

std::string message_for_user(const Finding& finding, const std::optional<Driver>& update) {
  if (!update) return finding.headline + ": this GPU is not supported by this build";
  return concat(finding.headline, ": update the driver to ", update->version ? "" : "one for ",
                short_name(*update), " or newer");
}

}  // namespace cudacompat
