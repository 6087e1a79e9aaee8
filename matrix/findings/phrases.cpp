#include "matrix/findings/phrases.hpp"

#include "matrix/fleet/host_names.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {

std::string describe(const Gpu& gpu) {
  const std::string capability = concat("compute capability ", gpu.capability);
  if (gpu.name.empty() || parse_capability(gpu.name) || contains(gpu.name, capability)) {
    return concat("a GPU of ", capability);
  }
  return concat(gpu.name, " (", capability, ")");
}

std::string describe(const Driver& driver) {
  const Driver known = with_cuda_version(driver);
  if (!known.version) return known.cuda ? concat("for CUDA ", *known.cuda) : "any";
  if (!known.cuda) return to_string(*known.version);
  return concat(*known.version, ", which supports CUDA ", *known.cuda);
}

std::string short_name(const Driver& driver) {
  if (driver.version) return driver.version->text;
  return driver.cuda ? concat("CUDA ", *driver.cuda) : "any";
}

std::string driver_or_newer(const Driver& driver) {
  if (driver.version) return concat("driver ", *driver.version, " or newer");
  return concat("a driver for CUDA ", driver.cuda.value(), " or newer");
}

std::string describe_toolkits(const std::vector<Version>& toolkits) {
  if (toolkits.back() == cuda_releases().back().cuda) {
    return concat("CUDA ", toolkits.front(), " and newer");
  }
  if (toolkits.size() == 1) return concat("CUDA ", toolkits.front());
  return concat("CUDA ", toolkits.front(), " to ", toolkits.back());
}

std::string describe(const std::vector<Image>& images) { return join(images, ", "); }

Fact built_for(const Code& code, const Unit* unit) {
  std::string value;
  if (code.list && code.units.size() <= 1) {
    value = to_string(*code.list);
  } else if (unit != nullptr) {
    value = describe(unit->images);
  }
  if (code.toolkit) {
    value += concat(value.empty() ? "" : " with ", "CUDA ", *code.toolkit,
                    code.toolkit_is_lower_bound ? " or newer" : "");
  }
  return {"built for", value};
}

std::string gpu_names(const std::vector<TargetGpu>& gpus) {
  constexpr size_t names_shown = 8;
  std::vector<std::string> names;
  for (const TargetGpu& target : gpus) {
    add_once(names, concat(target.gpu->name, " (", target.gpu->capability, ")"));
  }
  return join_first(names, names_shown);
}

std::optional<Fact> hosts_fact(const std::vector<const Machine*>& machines) {
  std::vector<std::string> hosts;
  for (const Machine* machine : machines) append(hosts, machine->hosts);
  if (hosts.empty()) return std::nullopt;
  sort_hosts(hosts);
  if (hosts.size() == 1) return Fact{"host", hosts.front(), true};
  return Fact{concat(hosts.size(), " hosts"), host_ranges(hosts), true};
}

std::string describe_size(std::uint64_t bytes) {
  const char* units[] = {"KiB", "MiB", "GiB"};
  size_t unit = 0;
  std::uint64_t tenths = bytes * 10 / 1024;
  for (; tenths >= 10240 && unit + 1 < std::size(units); ++unit) tenths /= 1024;
  return concat(tenths / 10, tenths < 100 ? concat('.', tenths % 10) : "", ' ', units[unit]);
}

std::string brief_name(const Code& code) {
  const bool is_inside = !code.package.name.empty() || code.is_nvidias() ||
                         code.needs.place != SearchedPlace::this_machine;
  return is_inside ? code.subject.substr(code.subject.find_last_of("/\\:") + 1) : code.subject;
}

std::string owner_of(const Code& code) {
  const Package& package = code.package;
  return package.name.empty() ? code.subject : concat(package.name, ' ', package.version);
}

}  // namespace cudacompat
