#include "matrix/findings/probe_findings.hpp"

#include <algorithm>

#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr Capability first_gpu_without_32_bits{90};
constexpr size_t complaints_shown = 4;

Finding about_width(int bits, bool is_required, std::string headline, std::vector<Fact> facts,
                    std::string explanation, std::vector<Fix> fixes = {}) {
  fixes.push_back(
      {concat("if nothing needs ", bits, " bits, -DCUDACOMPAT_BITS=", bits == 32 ? 64 : 32)});
  return {bits == 32 ? FindingCode::no_32bit : FindingCode::probe_build_failed,
          is_required ? Severity::error : Severity::note,
          std::move(headline),
          std::move(facts),
          std::move(explanation),
          is_required ? fixes : std::vector<Fix>{}};
}

}  // namespace

Finding probe_does_not_build(const std::string& complaint, Severity severity) {
  return {FindingCode::probe_build_failed,
          severity,
          "the probe does not compile with the project's settings",
          {{"compiler", complaint}},
          severity == Severity::error ? "" : "The verdict rests on the flags alone."};
}

Finding compiler_made_other_images(const std::vector<Image>& asked,
                                   const std::vector<Image>& made) {
  return {FindingCode::prediction_mismatch,
          Severity::error,
          "the compiler made other images than its flags ask for",
          {{"asked for", describe(asked)}, {"made", made.empty() ? "none" : describe(made)}},
          "Something changes the compiler's command line.",
          {{"check any wrapper script that stands in for the compiler"}}};
}

Finding width_does_not_build(int bits, Version toolkit, const std::string& complaint,
                             bool is_required) {
  const bool was_dropped = bits == 32 && toolkit >= first_without_32_bits;
  return about_width(
      bits, is_required, concat("the compiler cannot build ", bits, "-bit programs"),
      {{"compiler", complaint}},
      was_dropped ? concat("CUDA ", toolkit,
                           " has no 32-bit support; it ended with 11.8 on Windows and earlier on "
                           "Linux. A 32-bit program can still use the driver API.")
                  : "");
}

Finding host_compiler_lacks_32_bits(const std::string& complaint, bool is_required) {
  return about_width(32, is_required, "the host compiler cannot build 32-bit programs",
                     {{"compiler", complaint}},
                     "On Debian and Ubuntu for x86-64, the package g++-multilib adds that.");
}

Finding no_driver_for_32_bits(const Machine& machine, const std::string& process_end,
                              std::optional<int> error, bool is_required) {
  const bool gpus_allow = std::any_of(machine.gpus.begin(), machine.gpus.end(), [](const Gpu& gpu) {
    return gpu.capability < first_gpu_without_32_bits;
  });
  std::vector<Fix> fixes{{"use a 64-bit build of the program"}};
  if (gpus_allow)
    fixes.push_back({machine.os == Os::windows
                         ? "reinstall the driver"
                         : "install the driver's 32-bit libraries, in the same version"});
  const std::string seen = !process_end.empty() ? process_end
                           : error              ? "error " + describe_driver_error(*error)
                                                : "sees driver version 0.0";
  return about_width(
      32, is_required, "the 32-bit CUDA driver library is missing or unusable",
      {{"64-bit driver", describe(machine.driver)}, {"32-bit probe", seen}},
      concat("A driver runs the GPU, but a 32-bit program needs a library of its own. The driver "
             "is not too old, whatever the error says.",
             gpus_allow ? "" : " NVIDIA supports 32-bit programs only on GPUs up to Ada."),
      std::move(fixes));
}

Finding launcher_failed(const LauncherFailure& failure) {
  std::vector<Fact> facts{{"launcher", join(failure.prefix, " ")}};
  for (size_t index = 0; index < std::min(failure.complaints.size(), complaints_shown); ++index) {
    facts.push_back({"it said", failure.complaints[index]});
  }
  std::vector<Fix> fixes;
  if (failure.seconds_waited != 0) {
    facts.push_back({"waited", counted(failure.seconds_waited, "second")});
    fixes.push_back(
        {concat("if the job was still queued, wait longer: -DCUDACOMPAT_LAUNCHER_TIMEOUT=",
                4LL * failure.seconds_waited)});
  }
  fixes.push_back({concat("check that the launcher can run ", failure.tool,
                          " and that the build folder is visible there")});
  return {FindingCode::launcher_failed,
          Severity::error,
          "the launcher " +
              (failure.process_end.empty() ? "did not run the probe" : failure.process_end),
          std::move(facts),
          "Nothing is known about the GPU yet, so this is not a CUDA fault.",
          std::move(fixes)};
}

Finding cross_target_unreachable(bool gpu_is_required) {
  return {FindingCode::no_gpu, gpu_is_required ? Severity::error : Severity::note,
          "this is a cross build, and no emulator or launcher reaches its target"};
}

}  // namespace cudacompat
