#include "probe/cmake/tests/build_probes.hpp"

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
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

}  // namespace

void build_probes(const fs::path& work) {
  const Plan plan = read_plan(work);
  const ProbeCompiler compiler(plan.compiler.value(), work);
  fs::create_directories(work / "probes");
  const auto build = [&](const Probe& probe, int bits) {
    const ProbeFile file = file_of(probe, plan, work, bits);
    auto complaint = file.is_program ? compiler.build_program(probe.flag_set, bits, file.path)
                                     : compiler.build_fatbin(probe.flag_set, file.path);
    record(file.path, complaint);
    return !complaint;
  };
  // The longest to compile come first.
  std::vector<Probe> probes = list_probes(plan);
  const std::vector<Probe> entries = entry_probes(plan);
  append(probes, entries);
  for_each_index(probes.size() + 2, [&](size_t index) {
    if (index < probes.size()) {
      build(probes[index], plan.compiler->own_bits);
    } else if (index == probes.size()) {
      const fs::path program = probe_program(work, driver_probe_name, 32);
      record(program, compiler.build_driver_program_m32(program));
    } else if (!entries.empty() && build(entries.front(), other_bits(plan))) {
      // One failure is enough to show that the compiler lacks the other width.
      for (auto entry = entries.begin() + 1; entry != entries.end(); ++entry)
        build(*entry, other_bits(plan));
    }
  });
  write_file_atomically(work / "probes" / "built", "");
}

std::optional<std::string> complaint_about(const fs::path& program) {
  if (fs::exists(program)) return std::nullopt;
  if (auto complaint = try_read_file(complaint_file(program))) return complaint;
  throw InputError(
      "the probes are not built yet: build the project, or its target cudacompat_probes");
}

}  // namespace cudacompat
