#include "probe/cmake/configure/host_compiler.hpp"

#include <algorithm>

#include "matrix/findings/toolchain_findings.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/host_compilers.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using Flags = std::vector<std::string>;

constexpr Version first_glibc_that_clashes{2, 41};

struct HostAnswer {
  bool accepted = false;
  std::string family;  // as kernels/host_compiler_probe.cu names it
  int version = 0;
  Version glibc;
  std::string refusal;  // the text of the toolkit's #error
};

// The two words after a mark. The preprocessor may put line marks between them.
std::pair<std::string, std::string> words_after(const std::string& output, const char* mark) {
  Flags words;
  for (const std::string& line :
       split(output.substr(std::min(output.find(mark), output.size()), 4096), "\r\n")) {
    if (!starts_with(line, "#")) append(words, split(line, " "));
  }
  words.resize(3);
  return {words[1], words[2]};
}

HostAnswer ask(const Toolchain& toolchain, const Flags& flags) {
  const auto source = (toolchain.setup.kernels / "host_compiler_probe.cu").u8string();
  const ProcessResult result =
      toolchain.cache().run(compiler_command(toolchain.setup.cuda.path, flags, {"-E", source}));
  const auto [family, version] = words_after(result.output, "cudacompat_host ");
  const auto [major, minor] = words_after(result.output, "cudacompat_libc ");
  HostAnswer answer{result.succeeded(),
                    family,
                    parse_number(version).value_or(0),
                    {parse_number(major).value_or(0), parse_number(minor).value_or(0)}};
  const std::string complaint = answer.accepted ? "" : first_error(result);
  const size_t reason = complaint.find("-- ");
  if (contains(complaint, "host_config.h") && reason != std::string::npos) {
    answer.refusal = complaint.substr(reason + 3, complaint.find(" The nvcc flag") - reason - 3);
  }
  return answer;
}

// The last -ccbin wins. Newest first, and only one that the toolkit accepts.
std::string find_accepted_gcc(const Toolchain& toolchain, Flags flags) {
  constexpr int newest_tried = 20;
  constexpr int oldest_tried = 5;
  flags.emplace_back();
  for (int version = newest_tried; version >= oldest_tried; --version) {
    const auto path = find_on_path(concat("g++-", version));
    if (!path) continue;
    flags.back() = "-ccbin=" + path->u8string();
    if (ask(toolchain, flags).accepted) return path->u8string();
  }
  return "";
}

std::optional<Version> toolkit_for(const HostAnswer& answer) {
  if (answer.version == 0) return std::nullopt;
  const HostFamily family = answer.family == "gcc"     ? HostFamily::gcc
                            : answer.family == "clang" ? HostFamily::clang
                                                       : HostFamily::msvc;
  return first_toolkit_accepting({family, answer.version});
}

// Only compiling a file with the toolkit's headers tells, since they may have been patched.
std::optional<Finding> check_libc(const Toolchain& toolchain, const Flags& flags, Version glibc) {
  const CompilerSetup& setup = toolchain.setup;
  const std::string product = toolchain.cache().file_for(flags, ".ii").u8string();
  const ProcessResult result = toolchain.cache().run(
      compiler_command(setup.cuda.path, flags,
                       {"-cuda", (setup.kernels / "probe_kernel.cu").u8string(), "-o", product}));
  LibcClash clash{setup.cuda.toolkit, glibc, {}, "crt/math_functions.h"};
  for (const std::string& line : split(result.errors, "\r\n")) {
    const auto parts = split(line, "\"");
    if (parts.size() > 1 && contains(parts[0], "exception specification"))
      add_once(clash.functions, parts[1]);
  }
  if (clash.functions.empty()) return std::nullopt;
  const auto& folders = toolchain.defaults.include_folders;
  if (!folders.empty())
    clash.header =
        (std::filesystem::u8path(folders.front()) / clash.header).lexically_normal().u8string();
  if (glibc == first_glibc_that_clashes) clash.mended_in = Version{13, 0};
  return libc_clashes(clash);
}

}  // namespace

std::optional<Finding> check_host_compiler(const Record& settings, const Toolchain& toolchain,
                                           const Flags& flags) {
  const CompilerSetup& setup = toolchain.setup;
  if (setup.cuda.is_clang) return std::nullopt;
  const HostAnswer answer = ask(toolchain, flags);
  if (answer.family == "msvc_x86" &&
      (setup.cuda.toolkit >= first_without_32_bits || setup.own_bits == 64)) {
    return host_compiler_is_32_bit(setup.host);
  }
  const bool cmake_has_tried_it = settings.find("CMAKE_CUDA_COMPILER_ID").has_value();
  if (!answer.refusal.empty()) {
    return host_compiler_refused(
        {setup.cuda.toolkit, setup.host, answer.family, answer.version, answer.refusal,
         settings.is_on("CMAKE_CROSSCOMPILING") ? "" : find_accepted_gcc(toolchain, flags),
         toolkit_for(answer), cmake_has_tried_it});
  }
  if (cmake_has_tried_it || answer.glibc < first_glibc_that_clashes) return std::nullopt;
  return check_libc(toolchain, flags, answer.glibc);
}

}  // namespace cudacompat
