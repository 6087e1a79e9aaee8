#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// Where the code must run. With no GPU and no machine named, that is this machine.
struct TargetOptions {
  std::vector<std::string> gpus;
  std::vector<std::string> drivers;
  std::optional<std::string> os;
  std::vector<std::string> machines;

  bool names_any() const { return !gpus.empty() || !machines.empty(); }
};

struct NamedMachines {
  std::vector<Machine> machines;  // described and stored ones; identical ones are grouped
  bool includes_local = false;    // nothing was named, or the GPU name `local` was
};

// Does not look at this machine. Throws InputError.
NamedMachines read_named_machines(const TargetOptions& options);
// The same with this machine first, where it is included or `with_local` asks for it.
std::vector<Machine> gather_machines(const TargetOptions& options, bool with_local = false);

}  // namespace cudacompat
