// The project's real CUDA compiler. Its answers are cached.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "probe/cmake/configure/list_compiler.hpp"
#include "probe/cmake/request/record.hpp"

namespace cudacompat {

class Toolchain final : public ListCompiler {
 public:
  // `flags` are a folder's relevant ones, which may name the host compiler. Throws InputError for a
  // compiler that is neither nvcc nor Clang.
  Toolchain(const Record& settings, const std::filesystem::path& work, const Flags& flags);

  DryRun dry_run(const Flags& flags) const override;
  std::vector<Gpu> native_gpus() const override;
  const CompilerCache& cache() const { return *cache_; }

 private:
  std::vector<Arch> ask_for_targets(const Flags& flags) const;

  std::optional<CompilerCache> cache_;
  mutable std::once_flag looked_;
  mutable std::vector<Gpu> gpus_;
};

}  // namespace cudacompat
