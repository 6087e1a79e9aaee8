#include "matrix/findings/toolchain_findings.hpp"

#include "matrix/model/text.hpp"

namespace cudacompat {

Finding compiler_not_understood(const std::string& reason) {
  return {FindingCode::not_judged, Severity::warning,
          "nothing can be checked before the build: " + reason};
}

Finding host_compiler_refused(const RefusedHostCompiler& host) {
  std::vector<Fix> fixes{
      {host.accepted_path.empty()
           ? "install a compiler that it accepts, and name it with -DCMAKE_CUDA_HOST_COMPILER"
           : concat(host.is_cached_by_cmake ? "--fresh " : "",
                    "-DCMAKE_CUDA_HOST_COMPILER=", shell_quoted(host.accepted_path))}};
  if (host.accepting_toolkit > host.toolkit)
    fixes.push_back({concat("build with CUDA ", *host.accepting_toolkit, " or newer")});
  fixes.push_back({"at your own risk, -DCMAKE_CUDA_FLAGS=-allow-unsupported-compiler"});
  return {
      FindingCode::host_compiler_unsupported,
      Severity::error,
      concat("CUDA ", host.toolkit, " does not accept its host compiler"),
      {{"host compiler",
        concat(host.path,
               host.version == 0 ? "" : concat(" (", host.family, ' ', host.version, ')'))},
       {"nvcc says", host.refusal}},
      "nvcc picks its host compiler by itself: CC, CXX and CMAKE_CXX_COMPILER do not change it.",
      std::move(fixes)};
}

Finding host_compiler_is_32_bit(const std::string& path) {
  return {FindingCode::host_compiler_unsupported,
          Severity::error,
          "nvcc's host compiler is the 32-bit cl.exe",
          {{"host compiler", path}},
          "The plain Developer Command Prompt selects it. With it, 64-bit CUDA code fails with "
          "errors about asm operand sizes that seem to lie in NVIDIA's headers.",
          {{"configure a new build folder from the x64 Native Tools Command Prompt"},
           {"with a Visual Studio generator, pass -A x64"}}};
}

Finding libc_clashes(const LibcClash& clash) {
  return {
      FindingCode::host_compiler_unsupported,
      Severity::error,
      concat("the headers of CUDA ", clash.toolkit, " clash with those of glibc ", clash.glibc),
      {{"functions", join(clash.functions, ", ")}},
      "glibc declares them noexcept and the toolkit does not, so no CUDA file compiles. Another "
      "host compiler does not help unless it brings an older glibc.",
      {{concat("build with ",
               clash.mended_in ? concat("CUDA ", *clash.mended_in, " or newer") : "a newer toolkit",
               ", configuring with --fresh")},
       {concat("add noexcept(true) to the declarations of those functions in ", clash.header)},
       {"build in a container or conda environment that has an older glibc"}}};
}

Finding toolkit_mixed(const ToolkitMix& mix) {
  std::vector<Fact> facts{{"compiler", concat("CUDA ", mix.toolkit, ", ", mix.compiler)}};
  for (const ForeignPart& part : mix.parts)
    facts.push_back(
        {part.is_runtime ? "cudart" : "headers", concat("CUDA ", part.toolkit, ", ", part.path)});
  // -U drops what FindCUDAToolkit has cached.
  std::vector<Fix> fixes{
      {concat("-U \"CUDA_*\" -U \"CUDAToolkit_*\" -DCUDAToolkit_ROOT=", shell_quoted(mix.root))},
      {"take the other toolkit's paths out of the project"}};
  if (mix.own_headers_differ)
    fixes = {
        {concat("install the CUDA ", mix.toolkit,
                " headers and runtime beside the compiler, or the compiler that goes with these")}};
  return {FindingCode::toolkit_mixed,
          mix.severity,
          "the build mixes parts of different CUDA toolkits",
          std::move(facts),
          "Structures such as cudaDeviceProp differ between toolkits, so this fails to compile or, "
          "worse, reads wrong values at run time.",
          std::move(fixes)};
}

Finding cmake_refuses_family(const std::string& cmake_version, Arch arch, const std::string& list) {
  return {FindingCode::arch_unsupported,
          Severity::error,
          concat("CMake ", cmake_version, " refuses ", arch, " while it enables CUDA"),
          {},
          "It accepts the same list afterwards.",
          {{concat("set(CMAKE_CUDA_ARCHITECTURES \"", list,
                   "\") after CUDA is enabled, and give no list before")},
           {"use CMake 3.31.8, 4.0.2 or newer"}}};
}

std::string repeated_flag_was_dropped(const std::string& stray_value) {
  return concat("CMake passes a repeated option only once, so ", stray_value,
                " loses the -gencode before it. Write each as one word, with = after -gencode.");
}

std::string compiler_refuses_flags(const std::string& complaint) {
  return "The compiler says: " + complaint;
}

}  // namespace cudacompat
