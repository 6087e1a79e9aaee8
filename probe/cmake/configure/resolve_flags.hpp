// From a set of flags to the images that the compiler really makes of it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "probe/cmake/request/target_flags.hpp"
#include "probe/cmake/configure/toolchain.hpp"

namespace cudacompat {

// A list that cannot even be read.
struct ListFault {
  std::string explanation;
  std::optional<ArchList> guess;  // at what was meant
};

struct ResolvedFlags {
  FlagSet set;
  std::optional<ListFault> fault;
  bool fault_is_in_flags = false;
};

// The GPUs of the machine that builds. Called only for `native`.
using NativeGpus = std::function<std::vector<Gpu>()>;

ResolvedFlags resolve_flags(const FlagChoice& choice, const Plan& plan, const Toolchain& toolchain,
                            const NativeGpus& native_gpus);

}  // namespace cudacompat
