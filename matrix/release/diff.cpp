#include "matrix/release/diff.hpp"

#include <algorithm>
#include <set>

#include "matrix/model/vectors.hpp"
#include "matrix/release/file_pairs.hpp"
#include "matrix/rules/kernel_stubs.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

using Units = std::vector<const Unit*>;

bool is_doubtful(const Assessment& file) {
  return file.find(Cause::unconfirmed_image) != nullptr || file.support == Support::unknown;
}

// Those for which the driver finds no image that it can load.
Units stopped_units(const Assessment& file) {
  Units stopped;
  for (const Problem& problem : file.problems) {
    if (problem.severity == Severity::error || problem.intent != Intent::none)
      append(stopped, problem.units);
  }
  return stopped;
}

bool shares_kernel(const Unit& a, const Unit& b) {
  return std::any_of(a.kernel_ids.begin(), a.kernel_ids.end(), [&](std::uint32_t id) {
    return std::binary_search(b.kernel_ids.begin(), b.kernel_ids.end(), id);
  });
}

// Sources may share template kernels, and a name may recur in another folder, so the best match
// has both.
int likeness(const Unit& a, const Unit& b) {
  if (!a.name.empty() && !b.name.empty() && a.name != b.name) return 0;
  const int kernels = a.kernel_ids.empty()           ? 0
                      : a.kernel_ids == b.kernel_ids ? 4
                      : shares_kernel(a, b)          ? 1
                                                     : 0;
  return kernels + (!a.name.empty() && a.name == b.name ? 2 : 0);
}

// Whether the unit ran in the old file; nothing if it cannot be found there.
std::optional<bool> ran_before(const Unit& unit, const Assessment& before, const Units& stopped) {
  std::pair<int, bool> best;
  for (const Unit& other : before.code->units) {
    best = std::max(best, {likeness(unit, other), holds(stopped, &other)});
  }
  return best.first == 0 ? std::nullopt : std::optional(!best.second);
}

Change compare_units(const Assessment& before, const Assessment& after, Units& lost) {
  const Units stopped_before = stopped_units(before);
  const Units stopped_after = stopped_units(after);
  bool some_unmatched = false;
  for (const Unit* unit : stopped_after) {
    const auto ran = ran_before(*unit, before, stopped_before);
    if (ran.value_or(false)) lost.push_back(unit);
    some_unmatched = some_unmatched || !ran;
  }
  if (!lost.empty()) return Change::lost;
  if (!some_unmatched || stopped_after.size() <= stopped_before.size()) return Change::unchanged;
  // With nothing to match them by, only the counts can tell a loss from new code.
  if (after.code->units.size() - stopped_after.size() <
      before.code->units.size() - stopped_before.size()) {
    lost = stopped_after;
    return Change::lost;
  }
  return after.fails() ? Change::may_be_lost : Change::unchanged;
}

// By id, the kernels that have a body on the GPU, or those that have none.
void sort_kernels(const Code& code, const TargetGpu& target, std::set<std::uint32_t>& with_body,
                  std::vector<const KernelStub*>& without_body) {
  for (const Unit& unit : code.units) {
    const Image* image = choose_image(unit.images, code.toolkit, target).image;
    if (image == nullptr) continue;
    std::set<std::uint32_t> stubs;
    for (const KernelStub& stub : unit.stubs) {
      if (!lacks_body(stub, *image)) continue;
      stubs.insert(stub.id);
      without_body.push_back(&stub);
    }
    for (const std::uint32_t id : unit.kernel_ids) {
      if (stubs.count(id) == 0) with_body.insert(id);
    }
  }
}

void add_lost_kernels(const Code& before, const Code& after, const TargetGpu& target,
                      std::vector<std::string>& lost) {
  const auto has_stubs = [](const Unit& unit) { return !unit.stubs.empty(); };
  if (std::none_of(after.units.begin(), after.units.end(), has_stubs)) return;
  std::set<std::uint32_t> had_body;
  std::set<std::uint32_t> has_body;
  std::vector<const KernelStub*> stubs;
  sort_kernels(before, target, had_body, stubs);
  stubs.clear();
  sort_kernels(after, target, has_body, stubs);
  for (const KernelStub* stub : stubs) {
    if (had_body.count(stub->id) != 0 && has_body.count(stub->id) == 0)
      add_once(lost, stub->kernel);
  }
}

Change compare_file(const Assessment& before, const Assessment& after, Units& lost) {
  if (!before.runs) return Change::unchanged;
  if (is_doubtful(after) != is_doubtful(before)) return Change::unknown;
  if (!after.runs)
    return after.code->units.empty() && !after.fails() ? Change::unchanged : Change::lost;
  const Change change =
      after.code->is_nvidias() ? Change::unchanged : compare_units(before, after, lost);
  const bool falls =
      after.find(Cause::jit_only) != nullptr && before.find(Cause::jit_only) == nullptr;
  return std::max(change,
                  falls && !after.code->is_nvidias() ? Change::falls_to_jit : Change::unchanged);
}

std::optional<size_t> first_failing(const GpuAssessment& gpu) {
  for (size_t index = 0; index < gpu.codes.size(); ++index) {
    if (gpu.codes[index].counts && gpu.codes[index].fails()) return index;
  }
  return std::nullopt;
}

Change compare_whole(const GpuAssessment& before, const GpuAssessment& after) {
  const bool is_doubt =
      std::any_of(after.codes.begin(), after.codes.end(),
                  [](const Assessment& file) { return file.counts && is_doubtful(file); });
  if (before.runs && !after.runs)
    return after.judged || after.codes.empty() ? Change::lost : Change::unknown;
  if (before.runs && !before.fails() && after.fails()) return Change::lost;
  if (is_doubt || !after.runs) return Change::unchanged;
  if (!before.runs || (before.fails() && !after.fails())) return Change::gained;
  if (before.support == Support::jit && after.support == Support::native) return Change::now_native;
  return before.support == Support::native && after.support == Support::jit ? Change::falls_to_jit
                                                                            : Change::unchanged;
}

// Files are compared one by one, so that a file that never ran here hides no loss in another.
GpuChange compare(const GpuAssessment& before, const GpuAssessment& after, const FilePairs& files) {
  GpuChange result{&before, &after};
  for (const auto& [old_index, new_index] : files) {
    const Assessment& old_file = before.codes[before.stand_ins[old_index]];
    const Assessment& new_file = after.codes[after.stand_ins[new_index]];
    if (!old_file.counts || !new_file.counts ||
        new_file.code->provenance == Provenance::nvidia_optional)
      continue;
    Units lost;
    const Change change = compare_file(old_file, new_file, lost);
    add_lost_kernels(*old_file.code, *new_file.code, after.target, result.lost_kernels);
    if (change <= result.change) continue;
    result.change = change;
    result.file = after.stand_ins[new_index];
    result.lost_units = std::move(lost);
  }
  if (const Change change = compare_whole(before, after); change > result.change) {
    result.change = change;
    result.file = first_failing(after);
  }
  return result;
}

}  // namespace

std::string to_string(Change change) {
  constexpr const char* names[] = {"unchanged",    "now-native",  "gained", "unknown",
                                   "falls-to-jit", "may-be-lost", "lost"};
  return names[static_cast<size_t>(change)];
}

bool GpuChange::floor_raised() const {
  const Driver old_floor = floor_of(*before);
  return change != Change::lost && !after->target.driver.cuda && old_floor.cuda &&
         is_older(old_floor, floor_of(*after));
}

ReleaseDiff diff_releases(const Judgement& old_release, const Judgement& new_release) {
  const FilePairs files = pair_files(old_release.assessor.codes(), new_release.assessor.codes());
  ReleaseDiff diff;
  for (size_t index = 0; index < new_release.gpus.size(); ++index) {
    diff.changes.push_back(compare(old_release.gpus[index], new_release.gpus[index], files));
  }
  std::stable_sort(diff.changes.begin(), diff.changes.end(),
                   [](const GpuChange& a, const GpuChange& b) {
                     return a.after->target.gpu->capability < b.after->target.gpu->capability;
                   });
  Machine future{{}, {}, {}, {future_gpu()}, {}, true};
  future.os_is_open = true;
  const TargetGpu target = target_gpu(future, future.gpus.front());
  diff.loses_future_gpus =
      compare(old_release.assessor.assess(target), new_release.assessor.assess(target), files)
          .change == Change::lost;
  return diff;
}

Driver floor_of(const GpuAssessment& gpu) {
  if (!gpu.runs) return {};
  // Jetson's drivers have numbers of their own.
  return is_tegra(gpu.target.gpu->capability) ? Driver{{}, gpu.oldest_driver.cuda}
                                              : gpu.oldest_driver;
}

Support overall_support(const GpuAssessment& gpu) {
  if (gpu.codes.empty()) return Support::none;
  return gpu.support == Support::none && gpu.runs ? Support::partial : gpu.support;
}

Gpu future_gpu() {
  return {"a future GPU", {10 * (architectures().back().capability.major_number() + 10)}};
}

}  // namespace cudacompat
