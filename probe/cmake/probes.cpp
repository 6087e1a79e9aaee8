#include "probe/cmake/probes.hpp"

#include <algorithm>
#include <set>

#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

std::string name_of(const ArchEntry& entry) {
  const std::string name = spell({{{entry.arch, entry.cubin, entry.ptx}}}, Spelling::cmake);
  return entry.source == entry.arch ? name : concat(name, "-from-", entry.source);
}

FlagSet only_entry(FlagSet set, const ArchEntry& entry) {
  const auto is_other = [&](const Image& image) {
    return image.arch != entry.arch || !(image.kind == ImageKind::ptx ? entry.ptx : entry.cubin);
  };
  remove_where(set.images, is_other);
  set.list.entries = {entry};
  return set;
}

}  // namespace

std::vector<Probe> entry_probes(const Plan& plan) {
  std::vector<Probe> probes;
  std::set<std::string> names;
  for (const size_t index : plan.probed) {
    const FlagSet& set = plan.flag_sets[index];
    for (const ArchEntry& entry : set.list.entries) {
      if (names.insert(name_of(entry)).second) {
        probes.push_back({name_of(entry), only_entry(set, entry), index});
      }
    }
  }
  return probes;
}

std::vector<Probe> list_probes(const Plan& plan) {
  std::set<size_t> whole;
  for (const PlannedTarget& target : plan.targets) {
    for (const SourceGroup& group : target.groups) {
      if (!group.narrowed) whole.insert(group.flag_set);
    }
  }
  std::vector<Probe> probes;
  for (const size_t index : plan.probed) {
    if (probes.empty() || whole.count(index) != 0)
      probes.push_back({concat("list", index), plan.flag_sets[index], index, probes.empty()});
  }
  return probes;
}

// The tool launches a fatbin itself, so that takes the tool's own width and machine.
ProbeFile file_of(const Probe& probe, const Plan& plan, const std::filesystem::path& work,
                  int bits) {
  if (probe.uses_runtime || plan.is_cross_build || bits != 8 * sizeof(void*))
    return {probe_program(work, probe.name, bits), true};
  return {work / "probes" / (probe.name + ".fatbin"), false};
}

int other_bits(const Plan& plan) { return plan.compiler.value().own_bits == 64 ? 32 : 64; }

std::filesystem::path probe_program(const std::filesystem::path& work, const std::string& name,
                                    int bits) {
  return work / "probes" / concat(name, ".m", bits, this_os() == Os::windows ? ".exe" : "");
}

}  // namespace cudacompat
