#include "probe/cmake/configure/toolchain.hpp"

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "probe/cmake/configure/settings.hpp"
#include "probe/cmake/request/flag_kinds.hpp"
#include "probe/machine/observe.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/parallel.hpp"
#include "probe/toolkit/find_compiler.hpp"

namespace cudacompat {
namespace {

using Flags = std::vector<std::string>;

// CUDACXX may hold arguments, or a launcher and then the compiler.
Flags compiler_words(const Record& settings) {
  Flags words = settings.list("CMAKE_CUDA_COMPILER");
  for (std::string& word : split_command_line(settings.text("CMAKE_CUDA_COMPILER_ARG1"))) {
    words.push_back(std::move(word));
  }
  if (words.size() > 1 && !starts_with(words[1], "-")) words.erase(words.begin());
  if (!words.empty() && is_cmake_true(words.front())) return words;
  const auto found = default_cuda_compiler();
  if (!found) throw InputError("no CUDA compiler was found");
  return {found->u8string()};
}

void add_if_set(Flags& flags, const char* flag, const std::string& value) {
  if (!value.empty()) flags.push_back(flag + value);
}

Flags clang_base_flags(const Record& settings) {
  Flags flags{"-Wno-unknown-cuda-version"};
  add_if_set(flags, "--cuda-path=", settings.text("CMAKE_CUDA_COMPILER_LIBRARY_ROOT"));
  add_if_set(flags, "--target=", settings.text("CMAKE_CUDA_COMPILER_TARGET"));
  add_if_set(flags, "--sysroot=", settings.text("CMAKE_SYSROOT"));
  return flags;
}

Flags nvcc_base_flags(const Record& settings) {
  Flags flags;
  add_if_set(flags, "-ccbin=", settings.text("CMAKE_CUDA_HOST_COMPILER"));
  return flags;
}

CudaCompiler identify(const std::filesystem::path& path, const Flags& clang_flags,
                      const CompilerCache& cache) {
  const std::string known = cache.remember(concat("identity ", join(clang_flags, " ")), [&] {
    const CudaCompiler compiler = identify_compiler(path, clang_flags);
    return concat(compiler.toolkit, compiler.is_clang ? " clang" : " nvcc");
  });
  return {path, parse_version(known.substr(0, known.find(' '))).value(), ends_with(known, "clang")};
}

Flags flags_in_variable(const CudaCompiler& compiler, const char* variable) {
  if (compiler.is_clang) return {};
  return split_command_line(environment_variable(variable).value_or(""));
}

// The probes take everything from these variables but the architectures.
std::vector<std::pair<std::string, std::string>> probe_environment(const CudaCompiler& compiler) {
  std::vector<std::pair<std::string, std::string>> environment;
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    const FlagKinds kinds = sort_by_kind(flags_in_variable(compiler, variable));
    const std::string kept = concat(join(kinds.relevant, " "), ' ', join(kinds.other, " "));
    environment.emplace_back(variable, trim(kept));
  }
  return environment;
}

}  // namespace

Toolchain::Toolchain(const Record& settings, const std::filesystem::path& work,
                     const Flags& flags) {
  const Flags words = compiler_words(settings);
  setup.cuda.path = located(words.front());
  setup.toolkit_root = std::filesystem::u8path(settings.text("CMAKE_CUDA_COMPILER_LIBRARY_ROOT"));
  setup.kernels = std::filesystem::u8path(settings.text("kernels"));
  setup.library_folders = settings.list("CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES");
  setup.shared_runtime = lowercase(settings.text("CMAKE_CUDA_RUNTIME_LIBRARY")) == "shared";
  setup.os = target_os(settings);
  setup.own_bits = own_bits(settings);
  cache_ = open_cache(setup, work);
  Flags for_clang = clang_base_flags(settings);
  append(for_clang, flags);
  setup.cuda = identify(setup.cuda.path, for_clang, *cache_);
  base_flags = setup.cuda.is_clang ? clang_base_flags(settings) : nvcc_base_flags(settings);
  base_flags.insert(base_flags.end(), words.begin() + 1, words.end());
  prepended_flags = flags_in_variable(setup.cuda, "NVCC_PREPEND_FLAGS");
  appended_flags = flags_in_variable(setup.cuda, "NVCC_APPEND_FLAGS");
  setup.targets = ask_for_targets(with_base_flags(flags));
  setup.environment = probe_environment(setup.cuda);
  defaults = Toolchain::dry_run(with_base_flags(flags));
  setup.host = setup.cuda.is_clang ? setup.cuda.path.u8string() : defaults.host_compiler;
  cache_ = open_cache(setup, work);  // from here on, answers depend on the host compiler too
}

std::vector<Gpu> Toolchain::native_gpus() const {
  std::call_once(looked_, [&] { gpus_ = observe_this_machine().gpus; });
  return gpus_;
}

DryRun Toolchain::dry_run(const Flags& flags) const {
  return read_dry_run(cache_->run(dry_run_command(setup.cuda, flags)));
}

// Clang lists no targets, so it is tried on each that its toolkit has.
std::vector<Arch> Toolchain::ask_for_targets(const Flags& flags) const {
  const std::string known = cache_->remember("targets", [&] {
    if (!setup.cuda.is_clang) return join(compiler_targets(setup.cuda), " ");
    Flags names;
    for (const Architecture& row : architectures()) {
      for (const Variant variant : {Variant::plain, Variant::family, Variant::specific}) {
        const Arch arch{row.capability.number, variant};
        if (toolkit_supports(setup.cuda.toolkit, arch).value_or(true))
          names.push_back(to_string(arch));
      }
    }
    for_each_index(names.size(), [&](size_t i) {
      Flags tried = flags;
      tried.push_back("--cuda-gpu-arch=sm_" + names[i]);
      if (!read_dry_run(run_process(dry_run_command(setup.cuda, tried))).error.empty())
        names[i].clear();
    });
    return join(names, " ");
  });
  std::vector<Arch> targets;
  for (const std::string& name : split(known, " ")) targets.push_back(parse_arch(name).value());
  return targets;
}

}  // namespace cudacompat
