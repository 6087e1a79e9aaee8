// The Windows build under Wine, with the scripted nvcuda.dll. build.sh builds what it needs.
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

const std::string p4000 = "SCRIPTED_GPUS='Quadro P4000:6.1' SCRIPTED_CUDA=10010 ";
const std::string p4000_key = R"('HKLM\System\CurrentControlSet\Enum\PCI\VEN_10DE&DEV_1BB1')";
const std::string foreign_name = "Zoë 模型";

// Wine's services outlive the test, so they must hold neither its pipes nor its process group.
void start_wine() {
  if (run("setsid -w wineserver --persistent=60 >/dev/null 2>&1").status != 0) return;  // it runs
  must("setsid -w wine wineboot --init >/dev/null 2>&1");
}

// The parameter is the processor that the programs were built for.
struct Wine : testing::TestWithParam<std::string> {
  void SetUp() override {
    program("wineserver", "wine");
    if (!fs::exists(built("bin/cudacompat.exe"))) skip_for_missing("MinGW-w64");
    fs::create_directories(prefix);
    setenv("WINEPREFIX", prefix.c_str(), 1);
    setenv("WINEDEBUG", "-all", 1);
    setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    start_wine();
    if (!fs::exists(system_folder + "kernel32.dll")) skip_for_missing("wine32:i386");
    copy(built("tests/driver/nvcuda.dll"), driver);
  }

  void TearDown() override {
    fs::remove(driver);
    if (has_board) must("wine reg delete " + p4000_key + " /f");
  }

  static std::string built(const std::string& path) {
    return in_build(concat("windows/", GetParam(), '/', path));
  }

  static Outcome start(const std::string& name, const std::string& arguments,
                       const std::string& before = "") {
    return run(concat(before, " wine ", quote(built(name)), ' ', arguments));
  }

  static Outcome report(const std::string& arguments, const std::string& before = "") {
    return start("bin/cudacompat.exe", arguments + " --format json", before);
  }

  // The finding's code, and the oldest driver if there is one.
  static std::string preflight(const std::string& before = "") {
    const Texts lines = lines_of(start("preflight_application_c.exe", "", before).output);
    return join(split(lines.at(2) + ' ' + lines.at(3), " \r"), " ");
  }

  void plug_in_p4000(const std::string& service) {
    has_board = true;
    for (
        const std::string& value : Texts{
            R"(HardwareID /t REG_MULTI_SZ /d 'PCI\VEN_10DE&DEV_1BB1\0PCI\VEN_10DE&DEV_1BB1&CC_0300')",
            "ClassGUID /d '{4d36e968-e325-11ce-bfc1-08002be10318}'",
            "DeviceDesc /d 'NVIDIA Quadro P4000'",
            "Service /d " + service,
        }) {
      must(concat("wine reg add ", p4000_key, "'\\0' /v ", value, " /f"));
    }
  }

  const std::string prefix = in_build("windows/wine");
  const std::string system_folder =
      prefix + "/drive_c/windows/" + (GetParam() == "i686" ? "syswow64/" : "system32/");
  const std::string driver = system_folder + "nvcuda.dll";
  bool has_board = false;
};

TEST_P(Wine, HealthyMachineWithItsFileVersion) {
  report("doctor", p4000).has("verdict", {"pass"}).says("418.96, which supports CUDA 10.1");
}

TEST_P(Wine, FoundingCaseDriverApiWorksRuntimeApiDoesNot) {
  report("doctor --toolkit 11.2", "SCRIPTED_GPUS='Quadro K610M:3.5' SCRIPTED_CUDA=10010")
      .diagnoses(1, "driver-too-old", {"R418", "with CUDA 10.1"});
}

TEST_P(Wine, FoundingCaseEverySampleFailsWith999) {
  plug_in_p4000("nvlddmkm");
  report("check --archs 30-virtual --toolkit 10.1", p4000 + "SCRIPTED_INIT=999")
      .diagnoses(1, "driver-failed", {"P4000 (compute capability 6.1)", "418.96", "are fine"});
}

TEST_P(Wine, FoundingCaseNoGpuOrAnOldDriver) {
  report("doctor --toolkit 12.4", p4000).diagnoses(1, "driver-too-old", {"528.33"});
  EXPECT_EQ(preflight("SCRIPTED_GPUS=A100:8.0 SCRIPTED_CUDA=10010"), "driver-too-old 528.33");
  fs::remove(driver);
  report("doctor").diagnoses(77, "no-gpu");
  EXPECT_EQ(split(preflight(), " ").at(0), "no-gpu");
  plug_in_p4000("BasicDisplay");
  report("doctor").diagnoses(1, "no-driver", {"10de:1bb1", "R580"});
  EXPECT_EQ(split(preflight(), " ").at(0), "no-driver");
}

TEST_P(Wine, NamesOutsideTheCodePage) {
  const Outcome saved = report("doctor --save " + quote(foreign_name + '/'), p4000);
  EXPECT_TRUE(contains(saved.values("summary").back(), foreign_name));
  EXPECT_EQ(must("ls -A"), foreign_name + '\n');
  report("check --archs 61 --toolkit 10.1 --machine " + quote(foreign_name))
      .has("verdict", {"pass"});
}

TEST_P(Wine, ToolInstalledUnderANameOutsideTheCodePage) {
  const std::string tool = copy(built("bin/cudacompat.exe"), foreign_name + "/cudacompat.exe");
  run(p4000 + "wine " + quote(fs::absolute(tool)) + " doctor").passes().says("Quadro P4000");
}

TEST_P(Wine, ADriverOutsideTheSystemFolderIsNeverLoaded) {
  copy(driver, "nvcuda.dll");
  fs::remove(driver);
  copy(built("preflight_application_cpp.exe"), "application.exe");
  run("WINEPATH=Z:$PWD wine ./application.exe")
      .says("using the CPU: this machine has no NVIDIA GPU");
}

TEST_P(Wine, CrashHangAndRubbish) {
  for (const auto& [fault, words] : std::map<std::string, std::string>{
           {"crash", "crashed"}, {"hang", "hung"}, {"rubbish", "printed rubbish"}}) {
    report("doctor", "CUDACOMPAT_DRIVER_TIMEOUT=3 SCRIPTED_FAULT=" + fault)
        .diagnoses(1, "driver-failed", {words + " in cuInit"});
  }
  run("wine tasklist").passes().never("cudacompat.exe");
}

TEST_P(Wine, HiddenGpu) {
  report("doctor", "CUDA_VISIBLE_DEVICES=1")
      .diagnoses(1, "gpu-hidden", {"finds 1 GPU", "set CUDA_VISIBLE_DEVICES="});
}

TEST_P(Wine, ASnapshotReplacesTheOldOne) {
  report("doctor --save " + write("node.json", "old"), p4000);
  run("cat node.json").has("os", {"windows"}).has("driver/version", {"418.96"});
}

TEST_P(Wine, ArgumentsAndEnvironmentReachAChild) {
  EXPECT_EQ(trim(start("system_check.exe", "").passes().output),
            R"(<><a b><q"q><a b\><\"><C:\x><replaced> exited with status 3)");
}

TEST_P(Wine, LaunchOnEveryGpu) {
  copy(device_code("80-real"), "probe.fatbin");
  start("system_check.exe", "launch probe.fatbin", "SCRIPTED_GPUS='L4:8.9;T4:7.5'")
      .matches("^0 0 800 1\r?\n1 209 0 0\r?\n$");
}

// Only in 64 bits, since the other width would need a second copy of Mesa.
struct Wine64 : Wine {};

TEST_P(Wine64, FoundingCaseGraphicsInteropFails) {
  // Wine keeps the screen that its server started with, so this test has a server of its own.
  must("wineserver --kill; wineserver --wait");
  const std::string on_a_screen =
      program("xvfb-run", "xvfb") +
      R"( -a sh -c '"$@"; status=$?; wineserver --kill; wineserver --wait; exit $status' sh)";
  report("doctor --opengl",
         "SCRIPTED_FAULT=304 SCRIPTED_FAULT_IN=cuGraphicsGLRegisterBuffer " + on_a_screen)
      .diagnoses(1, "gl-interop", {"llvmpipe", "through WGL", "High performance"});
}

struct Wine32 : Wine {};

TEST_P(Wine32, FoundingCaseNo32BitLibrary) {
  plug_in_p4000("nvlddmkm");
  fs::remove(driver);
  report("doctor").diagnoses(1, "no-32bit", {"not too old"});
}

std::string processor(const testing::TestParamInfo<std::string>& test) { return test.param; }

INSTANTIATE_TEST_SUITE_P(, Wine, testing::Values("x86_64"), processor);
INSTANTIATE_TEST_SUITE_P(Slow, Wine, testing::Values("i686"), processor);
INSTANTIATE_TEST_SUITE_P(, Wine64, testing::Values("x86_64"), processor);
INSTANTIATE_TEST_SUITE_P(Slow, Wine32, testing::Values("i686"), processor);

}  // namespace
}  // namespace cudacompat::test
