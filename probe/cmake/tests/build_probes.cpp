#include "probe/cmake/tests/build_probes.hpp"

#include <algorithm>

#include "matrix/model/input_error.hpp"
#include "probe/plan/probe_commands.hpp"
#include "probe/cmake/probes.hpp"
#include "probe/system/files.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

fs::path complaint_file(fs::path program) { return program += ".failed"; }

void record(const fs::path& program, const std::optional<std::string>& complaint) {
  fs::remove(complaint ? program : complaint_file(program));
  if (complaint) write_file_atomically(complaint_file(program), *complaint);
}

// The longest to compile come first.
std::vector<Probe> all_probes(const Plan& plan) {
  std::vector<Probe> probes = entry_probes(plan);
  for (const size_t flag_set : wholly_probed(plan)) {
    const Probe whole = list_probe(plan, flag_set);
    const auto is_whole = [&](const Probe& probe) { return probe.name == whole.name; };
    if (std::none_of(probes.begin(), probes.end(), is_whole)) probes.insert(probes.begin(), whole);
  }
  return probes;
}

}  // namespace

void build_probes(const fs::path& work) {
  const Plan plan = read_plan(work);
  const CompilerCache cache = open_cache(plan, work);
  const std::vector<Probe> probes = all_probes(plan);
  fs::create_directories(work / "probes");
  const fs::path driver_probe = probe_program(work, driver_probe_name, 32);
  record(driver_probe, build_driver_probe_m32(plan, cache, driver_probe));
  for (const int bits : {64, 32}) {
    const auto build = [&](const Probe& probe) {
      return build_runtime_probe(plan, cache, probe.flag_set, bits,
                                 probe_program(work, probe.name, bits));
    };
    // One failure is enough to show that the other width is unsupported.
    const bool is_other = bits != plan.project.own_bits() && !probes.empty();
    const auto unsupported = is_other ? build(probes.back()) : std::nullopt;
    for_each_index(probes.size(), [&](size_t i) {
      record(probe_program(work, probes[i].name, bits),
             unsupported ? unsupported : build(probes[i]));
    });
  }
  write_file_atomically(work / "probes" / "built", "");
}

std::optional<std::string> complaint_about(const fs::path& program) {
  if (fs::exists(program)) return std::nullopt;
  if (auto complaint = try_read_file(complaint_file(program))) return complaint;
  throw InputError(
      "the probes are not built yet: build the project, or its target cudacompat_probes");
}

}  // namespace cudacompat
