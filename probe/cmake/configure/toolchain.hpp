// The project's CUDA compiler, and what it says about sets of flags.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "probe/launch/compiler_cache.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/toolkit/dry_run.hpp"

namespace cudacompat {

class Toolchain {
 public:
  // Fills in the plan's compiler. `flags` are a folder's relevant ones, which may name the host
  // compiler. Throws InputError for a compiler that is neither nvcc nor Clang.
  Toolchain(Plan& plan, const std::filesystem::path& work, const std::vector<std::string>& flags);

  const CudaCompiler& compiler() const { return compiler_; }
  const CompilerCache& cache() const { return *cache_; }
  // What CMake puts on every command line, followed by `flags`.
  std::vector<std::string> with_base_flags(const std::vector<std::string>& flags) const;
  DryRun dry_run(const std::vector<std::string>& flags) const;
  // With no architecture flag.
  const DryRun& defaults() const { return defaults_; }

 private:
  std::vector<Arch> ask_for_targets(const std::vector<std::string>& flags) const;

  CudaCompiler compiler_;
  std::vector<std::string> base_flags_;
  std::optional<CompilerCache> cache_;
  DryRun defaults_;
};

// The flags that nvcc takes from NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS.
std::vector<std::string> flags_in_environment(const CudaCompiler& compiler, const char* variable);

}  // namespace cudacompat
