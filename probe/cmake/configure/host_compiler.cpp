#include "probe/cmake/configure/host_compiler.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/tables/host_compilers.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using Flags = std::vector<std::string>;

struct HostAnswer {
  std::string family;  // as kernels/host_compiler_probe.cu names it
  int version = 0;
  std::string refusal;  // the text of the toolkit's #error
  bool accepted = false;
};

HostAnswer ask(const Plan& plan, const Toolchain& toolchain, const Flags& flags) {
  const auto source = plan.project.kernel_source("host_compiler_probe.cu").u8string();
  const ProcessResult result =
      toolchain.cache().run(compiler_command(plan.compiler.path, flags, {"-E", source}));
  HostAnswer answer;
  answer.accepted = result.succeeded();
  const size_t mark = std::min(result.output.find("cudacompat_host "), result.output.size());
  // The preprocessor may put line marks between the words.
  std::vector<std::string> words;
  for (const std::string& line : split(result.output.substr(mark, 4096), "\r\n")) {
    if (starts_with(line, "#")) continue;
    for (std::string& word : split(line, " ")) words.push_back(std::move(word));
  }
  if (words.size() > 2)
    answer = {words[1], parse_number(words[2]).value_or(0), "", answer.accepted};
  const std::string complaint = answer.accepted ? "" : first_error(result);
  const size_t reason = complaint.find("-- ");
  if (contains(complaint, "host_config.h") && reason != std::string::npos) {
    answer.refusal = complaint.substr(reason + 3, complaint.find(" The nvcc flag") - reason - 3);
  }
  return answer;
}

// The last -ccbin wins. Newest first, and only one that the toolkit accepts.
std::optional<std::string> find_accepted_gcc(const Plan& plan, const Toolchain& toolchain,
                                             Flags flags) {
  constexpr int newest_tried = 20;
  constexpr int oldest_tried = 5;
  if (plan.project.is_cross_compiling()) return std::nullopt;
  flags.emplace_back();
  for (int version = newest_tried; version >= oldest_tried; --version) {
    const auto path = find_on_path(concat("g++-", version));
    if (!path) continue;
    flags.back() = "-ccbin=" + path->u8string();
    if (ask(plan, toolchain, flags).accepted) return path->u8string();
  }
  return std::nullopt;
}

std::optional<Version> toolkit_for(const HostAnswer& answer) {
  if (answer.version == 0) return std::nullopt;
  const HostFamily family = answer.family == "gcc"     ? HostFamily::gcc
                            : answer.family == "clang" ? HostFamily::clang
                                                       : HostFamily::msvc;
  return first_toolkit_accepting({family, answer.version});
}

Finding refused(const Plan& plan, const Toolchain& toolchain, const Flags& flags,
                const HostAnswer& answer) {
  Finding finding{
      FindingCode::host_compiler_unsupported,
      Severity::error,
      concat("CUDA ", plan.compiler.toolkit, " does not accept its host compiler"),
      {{"host compiler",
        concat(plan.host_compiler,
               answer.version == 0 ? "" : concat(" (", answer.family, ' ', answer.version, ')'))},
       {"nvcc says", answer.refusal}},
      "nvcc picks its host compiler by itself: CC, CXX and CMAKE_CXX_COMPILER do not "
      "change it."};
  // CMake keeps the host compiler that it first found.
  const char* afresh = plan.project.settings.find("CMAKE_CUDA_COMPILER_ID") ? "--fresh " : "";
  const auto other = find_accepted_gcc(plan, toolchain, flags);
  finding.fixes.push_back(
      {other ? concat(afresh, "-DCMAKE_CUDA_HOST_COMPILER=", shell_quoted(*other))
             : "install a compiler that it accepts, and name it with -DCMAKE_CUDA_HOST_COMPILER"});
  if (const auto toolkit = toolkit_for(answer); toolkit > plan.compiler.toolkit) {
    finding.fixes.push_back({concat("build with CUDA ", *toolkit, " or newer")});
  }
  finding.fixes.push_back({"at your own risk, -DCMAKE_CUDA_FLAGS=-allow-unsupported-compiler"});
  return finding;
}

Finding wrong_width(const Plan& plan) {
  return {FindingCode::host_compiler_unsupported,
          Severity::error,
          "nvcc's host compiler is the 32-bit cl.exe",
          {{"host compiler", plan.host_compiler}},
          "The plain Developer Command Prompt selects it. With it, 64-bit CUDA code fails with "
          "errors about asm operand sizes that seem to lie in NVIDIA's headers.",
          {{"configure a new build folder from the x64 Native Tools Command Prompt"},
           {"with a Visual Studio generator, pass -A x64"}}};
}

}  // namespace

std::optional<Finding> check_host_compiler(const Plan& plan, const Toolchain& toolchain,
                                           const Flags& flags) {
  if (plan.compiler.is_clang) return std::nullopt;
  const HostAnswer answer = ask(plan, toolchain, flags);
  if (answer.family == "msvc_x86" &&
      (plan.compiler.toolkit >= first_without_32_bits || plan.project.own_bits() == 64)) {
    return wrong_width(plan);
  }
  if (answer.refusal.empty()) return std::nullopt;
  return refused(plan, toolchain, flags, answer);
}

}  // namespace cudacompat
