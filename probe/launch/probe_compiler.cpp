#include "probe/launch/probe_compiler.hpp"

#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/binary/binary.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using Flags = std::vector<std::string>;

Flags operator+(Flags first, const Flags& second) {
  append(first, second);
  return first;
}

// The attempts for one product, the quickest first.
std::vector<Flags> attempts_at(const CudaCompiler& compiler, const FlagSet& set,
                               const Flags& flags) {
  std::vector<Flags> attempts;
  if (!compiler.is_clang) {
    // Reading the CUDA headers for each architecture would take four fifths of the time.
    attempts.push_back(Flags{"-D__CUDA_RUNTIME_H__", "-DCUDACOMPAT_WITHOUT_HEADERS"} + flags);
    if (compiler.toolkit >= Version{11, 2}) attempts.back().emplace_back("-t0");
  }
  attempts.push_back(flags);
  if (set.folder_flags.empty()) return attempts;
  // CMake has nvcc pass unknown flags on to the host compiler. That would pass -m32 on too, where
  // nvcc no longer knows it, and the probe would come out 64-bit.
  const bool forwards =
      !compiler.is_clang && compiler.toolkit >= Version{10, 2} && !holds(flags, "-m32");
  attempts.push_back((forwards ? Flags{"-forward-unknown-to-host-compiler"} : Flags{}) +
                     set.folder_flags + flags);
  return attempts;
}

bool is_64_bit_elf(const fs::path& program) {
  return starts_with(try_read_file(program).value_or(""), "\177ELF\2");
}

}  // namespace

fs::path located(const std::string& program) {
  const fs::path path = fs::u8path(program);
  return path.has_parent_path() || path.empty() ? path : find_on_path(program).value_or(path);
}

CompilerCache open_cache(const CompilerSetup& setup, const fs::path& work) {
  // The compiler may be a wrapper that stays the same when the toolkit behind it changes.
  std::vector<fs::path> inputs{setup.cuda.path, setup.toolkit_root / "bin/ptxas",
                               located(setup.host)};
  for (const char* source : {"probe_kernel.cu", "runtime_probe.cu", "driver_probe.c"})
    inputs.push_back(setup.kernels / source);
  return {work, inputs};
}

std::vector<std::string> architecture_flags(const ArchList& list, const CudaCompiler& compiler) {
  Flags flags;
  for (const ArchEntry& entry : list.entries) {
    append(flags, compiler.is_clang ? Flags{concat("--cuda-gpu-arch=sm_", entry.arch),
                                            concat(entry.ptx ? "--" : "--no-",
                                                   "cuda-include-ptx=sm_", entry.arch)}
                                    : gencode_flags(entry));
  }
  return flags;
}

// nvcc links its static runtime unasked; Clang links none.
Flags ProbeCompiler::runtime_flags() const {
  const bool shared = setup_.shared_runtime;
  Flags flags;
  for (const std::string& folder : setup_.library_folders) {
    if (ends_with(folder, "/stubs")) continue;
    if (setup_.cuda.is_clang) flags.push_back("-L" + folder);
    if (shared && setup_.os != Os::windows)
      append(flags, Flags{"-Xlinker", "-rpath", "-Xlinker", folder});
  }
  if (!setup_.cuda.is_clang) return shared ? flags + Flags{"-cudart=shared"} : flags;
  return flags + Flags{shared ? "-lcudart" : "-lcudart_static", "-ldl", "-lrt", "-lpthread"};
}

std::optional<std::string> ProbeCompiler::build(const FlagSet& set, const Flags& flags,
                                                const fs::path& product) const {
  const Flags base = set.flags + architecture_flags(set.list, setup_.cuda);
  std::vector<Command> commands;
  for (const Flags& attempt : attempts_at(setup_.cuda, set, flags)) {
    commands.push_back(
        compiler_command(setup_.cuda.path, base, attempt + Flags{"-o", product.u8string()}));
    append(commands.back().environment, setup_.environment);
    if (cache_.has(commands.back(), product)) return std::nullopt;
  }
  std::optional<std::string> complaint;
  for (const Command& command : commands) {
    const ProcessResult result = cache_.run(command, product);
    if (result.succeeded()) return std::nullopt;
    complaint = first_error(result);
  }
  return complaint;
}

std::optional<std::string> ProbeCompiler::build_program(const FlagSet& set, int bits,
                                                        const fs::path& program) const {
  Flags flags = Flags{(setup_.kernels / "runtime_probe.cu").u8string()} + runtime_flags();
  // 64 is every toolkit's default on a 64-bit machine, and not every cross compiler takes -m64.
  if (bits != 64 || setup_.own_bits != 64) flags.push_back(concat("-m", bits));
  auto complaint = build(set, flags, program);
  if (!complaint && bits == 32 && is_64_bit_elf(program))
    return "it ignores -m32 and makes a 64-bit program";
  return complaint;
}

std::optional<std::string> ProbeCompiler::build_fatbin(const FlagSet& set,
                                                       const fs::path& fatbin) const {
  const std::string source = (setup_.kernels / "probe_kernel.cu").u8string();
  if (!setup_.cuda.is_clang) return build(set, {"-fatbin", source}, fatbin);
  // Clang makes a fatbin only inside an object.
  const fs::path object = fs::path(fatbin).replace_extension(".o");
  if (auto complaint = build(set, {"-c", source}, object)) return complaint;
  const std::string bytes = read_file(object);
  const Code code = read_binary(object).code;
  if (code.units.empty()) return "it made no device code";
  const FileSpan span = code.units.front().span;
  write_file_atomically(fatbin, std::string_view(bytes).substr(span.offset, span.size));
  return std::nullopt;
}

std::optional<std::string> ProbeCompiler::build_driver_program_m32(const fs::path& program) const {
  const fs::path host = located(setup_.host);
  if (lowercase(host.stem().u8string()) == "cl") return "cl.exe builds for one width only";
  Flags flags{
      "-m32", "-x", "c", (setup_.kernels / "driver_probe.c").u8string(), "-o", program.u8string()};
  if (setup_.os != Os::windows) flags.emplace_back("-ldl");
  const ProcessResult result = cache_.run(compiler_command(host, flags), program);
  if (result.succeeded() && fs::exists(program)) return std::nullopt;
  return first_error(result);
}

fs::path ProbeCompiler::file_for(const FlagSet& set, const char* suffix) const {
  return cache_.file_for(architecture_flags(set.list, setup_.cuda) + set.flags, suffix);
}

std::vector<Image> images_in_probe(const fs::path& file) {
  std::vector<Image> images;
  for (const Unit& unit : read_binary(file, {ArraySearch::none}).code.units) {
    if (unit.role == UnitRole::own) append(images, unit.images);
  }
  return images;
}

}  // namespace cudacompat
