// From a set of flags to the images that the compiler really makes of it.
#pragma once

#include "probe/cmake/configure/list_compiler.hpp"
#include "probe/cmake/request/target_flags.hpp"

namespace cudacompat {

struct ResolvedFlags {
  FlagSet set;
  bool fault_is_in_flags = false;  // and not in CUDA_ARCHITECTURES
};

ResolvedFlags resolve_flags(const FlagChoice& choice, const Record& project,
                            const ListCompiler& compiler);

}  // namespace cudacompat
