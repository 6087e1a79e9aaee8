#include "probe/audit/driver_trial.hpp"

#include <algorithm>
#include <set>

#include "matrix/rules/image_choice.hpp"
#include "probe/binary/binary.hpp"
#include "probe/machine/child.hpp"
#include "probe/machine/container_loading.hpp"

namespace cudacompat {
namespace {

struct Trial {
  LoadJob job;
  std::vector<Unit*> units;  // that share the reply
  bool needs_jit = false;
  bool should_load = true;  // by the rules
};

// Relocatable containers go to the driver together, with the one that the device link made of
// them. A file does not say which belong together if it has several such links.
std::vector<Trial> trials_of(Code& code, const Machine& local) {
  std::vector<Trial> trials;
  Trial linked{{code.file}};
  std::set<std::uint64_t> link_steps;
  for (Unit& unit : code.units) {
    if (unit.span.size == 0) continue;
    const bool is_relocatable = unit.link_step.size != 0;
    Trial& trial = is_relocatable ? linked : trials.emplace_back(Trial{{code.file, unit.span}});
    if (is_relocatable) {
      link_steps.insert(unit.link_step.offset);
      trial.job.container = unit.link_step;
      trial.job.link_inputs.push_back(unit.span);
    }
    trial.units.push_back(&unit);
    for (const Gpu& gpu : local.gpus) {
      const Choice choice =
          choose_image(unit.images, code.toolkit, gpu.capability, local.driver, local.jit);
      trial.needs_jit =
          trial.needs_jit || (choice.image != nullptr && choice.image->kind != ImageKind::cubin);
      trial.should_load = trial.should_load && choice.obstacle == Cause::none;
    }
  }
  // Such code can load with kernels left out, so loading it would not disprove a gap.
  if (link_steps.size() == 1 && linked.should_load) trials.push_back(std::move(linked));
  return trials;
}

bool cuda_starts_on(const Machine& machine) {
  return machine.evidence && machine.evidence->answer.started();
}

}  // namespace

void read_driver_exports(const std::vector<std::string>& calls, Machine& local) {
  if (calls.empty() || !cuda_starts_on(local)) return;
  try {
    const Exports exports =
        read_binary(std::filesystem::u8path(local.evidence->answer.library), {ArraySearch::none})
            .linkage.exports;
    if (!exports.were_read()) return;
    local.driver_exports.emplace();
    for (const std::string& call : calls) {
      if (exports.provides({call})) local.driver_exports->insert(call);
    }
  } catch (const std::exception&) {
    return;  // the table of first versions answers instead
  }
}

void try_on_driver(std::vector<Code>& codes, const Machine& local,
                   std::chrono::seconds time_limit) {
  if (!cuda_starts_on(local)) return;
  std::vector<Trial> trials;
  for (Code& code : codes) {
    if (code.is_background || code.list) continue;
    code.was_offered_to_driver = true;
    if (code.file.empty()) continue;
    for (Trial& trial : trials_of(code, local)) trials.push_back(std::move(trial));
  }
  // JIT can take minutes, so it gets the time that is left.
  std::stable_partition(trials.begin(), trials.end(),
                        [](const Trial& trial) { return !trial.needs_jit; });
  std::vector<LoadJob> jobs;
  for (Trial& trial : trials) jobs.push_back(std::move(trial.job));
  const auto replies = load_containers(jobs, time_limit);
  for (size_t index = 0; index < trials.size(); ++index) {
    for (Unit* unit : trials[index].units) unit->replies = replies[index];
  }
}

std::chrono::seconds load_time_limit() {
  return time_limit_from("CUDACOMPAT_LOAD_TIMEOUT", std::chrono::seconds(60));
}

}  // namespace cudacompat
