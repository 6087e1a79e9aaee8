#include "matrix/findings/checkup.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/opengl_findings.hpp"
#include "matrix/lists/build_stamp.hpp"
#include "probe/preflight/verdict.hpp"
#include "tests/machine/fake_system.hpp"

namespace cudacompat {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Machine working_windows(const SeenGpu& gpu, const std::string& file_version, Version cuda) {
  DriverAnswer answer;
  answer.cuda = cuda;
  answer.gpus = {gpu};
  return windows_machine({}, file_version, answer);
}

std::string only_finding(const Report& report) {
  EXPECT_EQ(report.findings.size(), 1U);
  return report.findings.empty() ? "" : text_of(report.findings.front());
}

cudacompat_result preflight_of(const char* build, const Machine& machine) {
  return preflight_verdict({parse_build_stamp(build)}, machine);
}

TEST(FoundingCase, DriverApiWorksRuntimeApiDoesNot) {
  const auto doctor_says = [](const SeenGpu& gpu) {
    const Machine machine = working_windows(gpu, "26.21.14.2650", {10, 1});
    return only_finding(check_up(machine, {{{11, 2}, "", true}}, false));
  };
  const auto names_the_cause =
      AllOf(StartsWith("error driver-too-old"), HasSubstr("426.50"), HasSubstr("CUDA 10.1"),
            HasSubstr("CUDA 11.2"), HasSubstr("driver API"), Not(HasSubstr("fix: install driver")));
  EXPECT_THAT(doctor_says({"Quadro K610M", {35}}),
              AllOf(names_the_cause, HasSubstr("R418"), HasSubstr("with CUDA 10.1")));
  EXPECT_THAT(doctor_says({"NVS 310", {21}}), AllOf(names_the_cause, HasSubstr("with CUDA 8.0")));
}

TEST(FoundingCase, EverySampleFailsAtCuInitWith999) {
  const Machine machine = windows_machine({{"", 0x1bb1, "NVIDIA Quadro P4000", "nvlddmkm"}},
                                          "25.21.14.1896", {"", "", Version{10, 1}, "cuInit", 999});
  EXPECT_THAT(only_finding(judge({parse_build_stamp("10.1/compute_30")}, {machine})),
              AllOf(StartsWith("error driver-failed: the CUDA driver itself does not start"),
                    HasSubstr("418.96"), HasSubstr("architectures are fine"),
                    HasSubstr("\nfix: reboot\nfix: install another build of the driver")));
}

TEST(FoundingCase, DeviceQueryPassesGraphicsInteropFails) {
  const Machine machine = working_windows({"GeForce GTX 1080 Ti", {61}}, "24.21.14.1131", {10, 0});
  GlTrial trial{"WGL",
                "",
                "NVIDIA Corporation",
                "GeForce GTX 1080 Ti/PCIe/SSE2",
                false,
                "cuGraphicsGLRegisterBuffer returned 304"};
  EXPECT_THAT(only_finding(opengl_report(trial, machine, false)),
              AllOf(StartsWith("error gl-interop"), HasSubstr(trial.vendor),
                    HasSubstr(trial.renderer), Not(HasSubstr("High performance"))));
  trial.vendor = "Intel";
  trial.renderer = "Intel(R) UHD Graphics 630";
  EXPECT_THAT(only_finding(opengl_report(trial, machine, false)),
              AllOf(HasSubstr("OpenGL runs on Intel(R) UHD"), HasSubstr("High performance")));
}

TEST(FoundingCase, NoGpuOrAnOldDriver) {
  const char* build = "12.4/sm_86";
  const Machine no_gpu = windows_machine({}, "", {});
  const Machine no_driver = windows_machine({{"", 0x2206, "", "basicdisplay"}}, "", {});
  const Machine old_driver = working_windows({"RTX 3080", {86}}, "27.21.14.5671", {11, 1});
  const std::tuple<const Machine&, cudacompat_status, std::string, const char*> cases[] = {
      {no_gpu, CUDACOMPAT_NO_GPU, "no-gpu", "no NVIDIA GPU"},
      {no_driver, CUDACOMPAT_NO_DRIVER, "no-driver", "install a driver"},
      {old_driver, CUDACOMPAT_DRIVER_TOO_OLD, "driver-too-old", "update the driver to 528.33 or"},
  };
  for (const auto& [machine, status, code, words] : cases) {
    EXPECT_THAT(only_finding(judge({parse_build_stamp(build)}, {machine})), HasSubstr(code));
    const cudacompat_result result = preflight_of(build, machine);
    EXPECT_EQ(result.status, status);
    EXPECT_EQ(result.code, code);
    EXPECT_THAT(std::string(result.message) + result.fix, HasSubstr(words));
  }
}

TEST(Preflight, NeverAsksForADriverThatTheGpuCannotHave) {
  const auto result =
      preflight_of("11.2/sm_35", working_windows({"Quadro K610M", {35}}, "26.21.14.2650", {10, 1}));
  EXPECT_EQ(result.status, CUDACOMPAT_GPU_UNSUPPORTED);
  EXPECT_STREQ(result.min_driver, "");
  EXPECT_THAT(result.details, Not(HasSubstr("fix:")));
}

TEST(Preflight, SaysWhichDriverToInstall) {
  const Machine machine = windows_machine({{"", 0x2206, "", "basicdisplay"}}, "", {});
  EXPECT_STREQ(preflight_of("12.4/compute_80", machine).min_driver, "551.61");
}

TEST(Preflight, BelievesADriverThatStartsOverTheTables) {
  const Machine machine = working_windows({"Tesla V100", {70}}, "32.0.15.9144", {13, 1});
  EXPECT_EQ(preflight_of("12.4/sm_70", machine).status, CUDACOMPAT_OK);
}

using PreflightOnLinux = FakeSystem;

TEST_F(PreflightOnLinux, RefusesJitWhereThePtxCompilerIsMissing) {
  install(h100, "580.178.04");
  add_library("/usr/local/cuda-13.2/compat", "595.45.04");
  answer.cuda = {13, 2};
  start_with({{"NVIDIA H100", {90}}});
  EXPECT_EQ(preflight_of("13.2/sm_90", observe()).status, CUDACOMPAT_OK);
  EXPECT_EQ(preflight_of("13.2/compute_80", observe()).status, CUDACOMPAT_UNUSABLE);
}

TEST(Preflight, CutsLongTexts) {
  const SeenGpu gpu{std::string(5000, 'x'), {61}};
  const auto result = preflight_of("12.4/sm_86", working_windows(gpu, "31.0.15.5161", {12, 4}));
  EXPECT_EQ(std::string(result.message).size(), sizeof result.message - 1);
}

}  // namespace
}  // namespace cudacompat
