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
        probes.push_back({name_of(entry), only_entry(set, entry)});
      }
    }
  }
  return probes;
}

Probe list_probe(const Plan& plan, size_t flag_set) {
  const FlagSet& set = plan.flag_sets.at(flag_set);
  for (const Probe& probe : entry_probes(plan)) {
    if (probe.flag_set.list.entries == set.list.entries && probe.flag_set.flags == set.flags) {
      return probe;
    }
  }
  return {concat("list", flag_set), set};
}

std::vector<size_t> wholly_probed(const Plan& plan) {
  if (plan.probed.empty()) return {};
  std::set<size_t> indices{plan.probed.front()};
  for (const PlannedTarget* target : plan.checked_targets()) {
    for (const SourceGroup& group : target->groups) {
      if (!group.narrowed) indices.insert(group.flag_set);
    }
  }
  return {indices.begin(), indices.end()};
}

std::filesystem::path probe_program(const std::filesystem::path& work, const std::string& name,
                                    int bits) {
  return work / "probes" / concat(name, ".m", bits, this_os() == Os::windows ? ".exe" : "");
}

}  // namespace cudacompat
