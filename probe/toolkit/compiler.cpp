#include "probe/toolkit/compiler.hpp"

#include <set>

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/toolkit/toolkit_files.hpp"

namespace cudacompat {
namespace {

// The version that follows `label`, as in "release 12.4, V12.4.131".
std::optional<Version> version_after(std::string_view text, std::string_view label) {
  const size_t at = text.find(label);
  if (at == std::string_view::npos) return std::nullopt;
  text.remove_prefix(at + label.size());
  return parse_version(text.substr(0, text.find_first_of(", \r\n")));
}

// Clang gives no version for a toolkit that is newer than it knows, but the headers do.
std::optional<Version> toolkit_found_by_clang(const std::string& verbose) {
  for (const std::string& line : split(verbose, "\r\n")) {
    std::string_view folder = line;
    if (!strip_prefix(folder, "Found CUDA installation: ")) continue;
    folder = folder.substr(0, folder.rfind(", version"));
    const auto version = version_of_headers(std::filesystem::u8path(folder) / "include");
    return version ? version : version_after(line, ", version ");
  }
  return std::nullopt;
}

}  // namespace

CudaCompiler identify_compiler(const std::filesystem::path& path,
                               const std::vector<std::string>& flags) {
  const ProcessResult version = run_process(compiler_command(path, {"--version"}));
  if (!version.succeeded()) {
    throw InputError("the CUDA compiler ", path.u8string(), ' ', describe_end(version));
  }
  if (const auto toolkit = version_after(version.output, "release ")) return {path, *toolkit};
  if (contains(version.output, "clang version")) {
    const std::string verbose = run_process(compiler_command(path, flags, {"-v"})).errors;
    if (const auto toolkit = toolkit_found_by_clang(verbose)) return {path, *toolkit, true};
  }
  throw InputError(
      concat(path.u8string(), " is neither nvcc nor a Clang that finds a CUDA toolkit"));
}

std::vector<Arch> compiler_targets(const CudaCompiler& compiler) {
  if (compiler.is_clang) return {};
  // Unlike --list-gpu-code, the help has the a and f targets, and old releases have it too.
  const std::string help = run_process(compiler_command(compiler.path, {"--help"})).output;
  std::set<Arch> targets;
  for (size_t at = 0; (at = help.find("Allowed values", at)) != std::string::npos; ++at) {
    for (const std::string& word : split(help.substr(at, help.find('.', at) - at), "', \r\n")) {
      std::string_view name = word;
      const auto arch = strip_prefix(name, "sm_") ? parse_arch(name) : std::nullopt;
      if (arch) targets.insert(*arch);
    }
  }
  return {targets.begin(), targets.end()};
}

Command compiler_command(const std::filesystem::path& compiler, std::vector<std::string> flags,
                         const std::vector<std::string>& more_flags) {
  flags.insert(flags.begin(), compiler.u8string());
  append(flags, more_flags);
  return {std::move(flags), std::chrono::minutes(5), {{"LC_ALL", "C"}}};
}

std::string first_error(const ProcessResult& result) {
  const auto lines = split(result.errors + result.output, "\r\n");
  for (const std::string& line : lines) {
    const std::string lower = lowercase(line);
    if (starts_with(line, "#$")) continue;
    for (const char* sign : {"error", "fatal", "cannot find", "no such file"}) {
      if (contains(lower, sign)) return std::string(trim(line));
    }
  }
  return lines.empty() ? concat("the compiler ", describe_end(result)) : lines.back();
}

}  // namespace cudacompat
