// How the probes in kernels/ are compiled.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/model/image.hpp"
#include "matrix/model/machine.hpp"
#include "probe/launch/compiler_cache.hpp"
#include "probe/toolkit/compiler.hpp"

namespace cudacompat {

// One distinct way in which the project calls the CUDA compiler.
struct FlagSet {
  ArchList list;  // expanded
  std::vector<Image> images;
  std::vector<std::string> flags;         // that matter to a probe, less the architectures
  std::vector<std::string> folder_flags;  // the rest, for a probe that does not build without
  std::string unusable_because;           // the list cannot be read, or the compiler refuses it
  std::optional<ArchList> guess;          // at what an unusable list was meant to be
};

// The project's CUDA compiler, and what it builds for.
struct CompilerSetup {
  CudaCompiler cuda;
  std::vector<Arch> targets;
  std::string host;
  std::filesystem::path toolkit_root;
  std::filesystem::path kernels;
  std::vector<std::string> library_folders;
  bool shared_runtime = false;
  Os os = Os::gnu_linux;
  int own_bits = 64;
  std::vector<std::pair<std::string, std::string>> environment;
};

// A bare name is looked up on PATH.
std::filesystem::path located(const std::string& program);
CompilerCache open_cache(const CompilerSetup& setup, const std::filesystem::path& work);
// The flags that make exactly this list.
std::vector<std::string> architecture_flags(const ArchList& list, const CudaCompiler& compiler);

// Each build gives the compiler's complaint, or nothing.
class ProbeCompiler {
 public:
  ProbeCompiler(const CompilerSetup& setup, const std::filesystem::path& work)
      : setup_(setup), cache_(open_cache(setup, work)) {}

  std::optional<std::string> build_program(const FlagSet& set, int bits,
                                           const std::filesystem::path& program) const;
  // The kernel alone, for the driver API.
  std::optional<std::string> build_fatbin(const FlagSet& set,
                                          const std::filesystem::path& fatbin) const;
  // Needs only the host compiler.
  std::optional<std::string> build_driver_program_m32(const std::filesystem::path& program) const;

  // A place in the cache for a product of these flags.
  std::filesystem::path file_for(const FlagSet& set, const char* suffix) const;

 private:
  using Flags = std::vector<std::string>;

  Flags runtime_flags() const;
  std::optional<std::string> build(const FlagSet& set, const Flags& flags,
                                   const std::filesystem::path& product) const;

  const CompilerSetup& setup_;
  CompilerCache cache_;
};

// What a built probe holds.
std::vector<Image> images_in_probe(const std::filesystem::path& file);

}  // namespace cudacompat
