#include "probe/fleet/targets.hpp"

#include <algorithm>

#include "matrix/fleet/described_machines.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/fleet/machine_files.hpp"
#include "probe/machine/observe.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

// An empty value is refused: an unset shell variable must not change what is checked.
std::vector<std::string> listed_items(const std::vector<std::string>& values, const char* option) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    const size_t before = items.size();
    for (const std::string& item : split(value, ",;\n")) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
    if (items.size() == before) throw InputError(option, " was given an empty value");
  }
  return items;
}

bool remove_local(std::vector<std::string>& gpus) {
  const auto is_local = [](const std::string& gpu) { return lowercase(gpu) == "local"; };
  const size_t before = gpus.size();
  remove_where(gpus, is_local);
  return gpus.size() != before;
}

void refuse_unused(const TargetOptions& options) {
  if (!options.drivers.empty()) {
    throw InputError("the driver '", options.drivers.front(), "' needs a GPU to go with it: name",
                     " one with --gpu (GPUS in CMake), such as H100 or turing+. A real machine is",
                     " judged with its own driver");
  }
  if (options.os && options.machines.empty()) {
    throw InputError("--os ", *options.os, " needs a GPU to go with it: name one with --gpu, such",
                     " as H100 or turing+. This machine is judged with its own system");
  }
}

}  // namespace

NamedMachines read_named_machines(const TargetOptions& options) {
  Description description{listed_items(options.gpus, "--gpu"),
                          listed_items(options.drivers, "--driver"), std::nullopt, this_os(),
                          jit_settings_from_environment()};
  if (options.os) description.os = read_os(*options.os);
  const bool includes_local = remove_local(description.gpus) || !options.names_any();
  MachineGroups groups;
  for (Machine& machine : described_machines(description)) groups.add(std::move(machine));
  if (description.gpus.empty()) refuse_unused(options);
  read_machine_files(options.machines, description.os.value_or(this_os()), groups);
  return {std::move(groups).finish(), includes_local};
}

std::vector<Machine> gather_machines(const TargetOptions& options, bool with_local) {
  NamedMachines targets = read_named_machines(options);
  if (targets.includes_local || with_local) {
    targets.machines.insert(targets.machines.begin(), observe_this_machine());
  }
  return std::move(targets.machines);
}

}  // namespace cudacompat
