// What the planner needs of the project's CUDA compiler. Toolchain asks the real one.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/vectors.hpp"
#include "probe/launch/probe_compiler.hpp"
#include "probe/toolkit/dry_run.hpp"

namespace cudacompat {

class ListCompiler {
 public:
  using Flags = std::vector<std::string>;

  virtual ~ListCompiler() = default;

  // Both may be called from several threads.
  virtual DryRun dry_run(const Flags& flags) const = 0;
  // The GPUs for which `native` builds.
  virtual std::vector<Gpu> native_gpus() const = 0;

  Flags with_base_flags(const Flags& flags) const {
    Flags all = base_flags;
    append(all, flags);
    return all;
  }

  CompilerSetup setup;
  DryRun defaults;        // with no architecture flag
  Flags base_flags;       // that CMake puts on every command line
  Flags prepended_flags;  // that nvcc takes from its environment
  Flags appended_flags;
};

}  // namespace cudacompat
