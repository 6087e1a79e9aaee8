#include "probe/cmake/configure/settings.hpp"

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/input_error.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

Launcher read_launcher(const Record& project) {
  Launcher launcher{project.list("CUDACOMPAT_LAUNCHER")};
  std::error_code absent;
  // "srun --gres=gpu:1", as people type it, is one item of a CMake list.
  if (launcher.prefix.size() == 1 && !fs::exists(fs::u8path(launcher.prefix.front()), absent)) {
    launcher.prefix = split_command_line(launcher.prefix.front());
  }
  if (launcher.prefix.empty() && project.is_on("CMAKE_CROSSCOMPILING"))
    launcher.prefix = project.list("CMAKE_CROSSCOMPILING_EMULATOR");
  const std::string text = project.text("CUDACOMPAT_LAUNCHER_TIMEOUT");
  const int seconds = text.empty() ? launcher.time_limit_seconds : parse_number(text).value_or(0);
  if (seconds == 0) {
    throw InputError(
        "'", text, "' is not a time for CUDACOMPAT_LAUNCHER_TIMEOUT; give whole seconds, such as ",
        launcher.time_limit_seconds);
  }
  launcher.time_limit_seconds = seconds;
  return launcher;
}

std::optional<ArchList> read_intended(const std::string& text) {
  if (text.empty()) return std::nullopt;
  try {
    return parse_cmake_architectures(text);
  } catch (const InputError& error) {
    throw InputError("in ARCHITECTURES, ", error.what());
  }
}

Check read_check(const Record& keywords, const Record& project) {
  Check check{{keywords.list("GPUS"), keywords.list("DRIVER")},
              read_intended(keywords.text("ARCHITECTURES"))};
  if (!check.where.gpus.empty() && project.is_on("CMAKE_CROSSCOMPILING")) {
    check.where.os = target_os(project) == Os::windows ? "windows" : "linux";
  }
  for (const std::string& path : keywords.list("MACHINES")) {
    check.where.machines.push_back(
        (fs::u8path(keywords.text("machine_folder")) / fs::u8path(path)).u8string());
  }
  check.requires_gpu = keywords.is_on("REQUIRE_GPU");
  check.is_strict = keywords.is_on("STRICT");
  check.tries_opengl = !keywords.text("FEATURES").empty();
  for (const std::string& bits : split(keywords.text("BITS"), ";, "))
    check.bits.push_back(parse_number(bits).value());
  if (check.bits.empty()) check.bits = {own_bits(project)};
  check.allow_partial = keywords.list("ALLOW_PARTIAL");
  check.exclude = keywords.list("EXCLUDE");
  check.files = keywords.list("FILES");
  check.file_folders = keywords.all("file_folder");
  check.arch_variable = keywords.text("ARCH_VARIABLE");
  check.named_targets = keywords.list("TARGETS");
  return check;
}

}  // namespace

Os target_os(const Record& project) {
  return project.text("CMAKE_SYSTEM_NAME") == "Windows" ? Os::windows : Os::gnu_linux;
}

int own_bits(const Record& project) { return project.text("CMAKE_SIZEOF_VOID_P") == "4" ? 32 : 64; }

Plan read_settings(const Request& request) {
  Plan plan;
  plan.launcher = read_launcher(request.project);
  plan.is_cross_build = request.project.is_on("CMAKE_CROSSCOMPILING");
  plan.configurations = request.project.list("configurations");
  if (plan.configurations.empty()) plan.configurations.emplace_back();
  for (const Record& keywords : request.checks)
    plan.checks.push_back(read_check(keywords, request.project));
  return plan;
}

}  // namespace cudacompat
