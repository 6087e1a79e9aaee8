#include <cstdlib>
#include <set>

#include "matrix/diagnosis/machine_from_evidence.hpp"
#include "matrix/findings/checkup.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/pci_ids.hpp"
#include "tests/machine/fake_system.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using C = FindingCode;
constexpr auto absent = MachineState::absent;
constexpr auto broken = MachineState::broken;
constexpr auto usable = MachineState::usable;

const SeenGpu hopper{"NVIDIA H100", {90}};

SeenGpu in_mode(ComputeMode mode) { return {hopper.name, hopper.capability, mode}; }

// Each is named after a public bug report, whose facts it repeats.
using BugReport = FakeSystem;

TEST_F(BugReport, Error804OnGtx1650InContainer) {
  install(gtx1650, "460.80");
  enter_container();
  add_library("/usr/local/cuda-11.3/compat", "465.19.01");
  write("/etc/ld.so.conf.d/00-compat.conf", "# injected\n/usr/local/cuda-11.3/compat/\n");
  fail_with(804);
  expect_cause(diagnosis(), broken, C::compat_unsupported,
               {"compat/libcuda.so.465.19.01, found through /etc/ld.so.conf.d/00-compat.conf",
                "module 460.80", "fix: remove /usr/local/cuda-11.3/compat from /etc/ld.so.conf.d"});
}

TEST_F(BugReport, Error803FromCompatLibraryOnThor) {
  be_jetson("tegra264");
  enter_container();
  load_module("580.00");
  add_library("/usr/lib/aarch64-linux-gnu/nvidia", "1.1");
  add_library("/usr/local/cuda/compat", "580.65.06");
  write("/etc/ld.so.conf.d/compat.conf", "/usr/local/cuda/compat\n");
  fail_with(803);
  expect_cause(diagnosis(), broken, C::driver_mismatch,
               {"forward-compatibility", "compute capability 11.0", "then run sudo ldconfig"});
  EXPECT_FALSE(observe().driver.version) << "Jetson's numbers match no desktop release";
}

TEST_F(BugReport, ModuleStaleAfterUpgrade) {
  install(gtx1650, "550.90.07");
  add_library(system_libraries, "550.107.02");
  for (const int error : {803, 804, 999, 100}) {
    fail_with(error);
    expect_cause(diagnosis(), broken, C::driver_mismatch, {"550.90.07", "550.107.02"});
    EXPECT_EQ(diagnosis().findings.at(0).fixes.at(0).text, "reboot");
  }
}

TEST_F(BugReport, StubOnLdLibraryPath) {
  install(h100, "580.178.04");
  add_library("/usr/local/cuda/lib64/stubs", "");
  setenv("LD_LIBRARY_PATH", "/opt/lib:/usr/local/cuda/lib64/stubs/", 1);
  for (const int error : {34, -1}) {
    fail_with(error);
    expect_cause(diagnosis(), broken, C::stub_driver,
                 {"fix: remove /usr/local/cuda/lib64/stubs from LD_LIBRARY_PATH"});
  }
}

TEST_F(BugReport, ContainerWithoutDriverLibraries) {
  add_board(gtx780, "nvidia");
  load_module("346.46");
  add_nodes();
  enter_container();
  expect_cause(diagnosis(), broken, C::gpu_hidden, {"--gpus all", "not too old"});
}

TEST_F(BugReport, VisibleDevicesEmpty) {
  install(0x2230, "550.54.14");
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  fail_with(100);
  expect_cause(diagnosis(), absent, C::gpu_hidden,
               {"empty is not the same as unset", "fix: unset CUDA_VISIBLE_DEVICES"});
  EXPECT_THAT(text_of(diagnosis().findings.at(0)), Not(HasSubstr("there may be none")));
}

TEST_F(BugReport, UvmAfterSuspend) {
  install(gtx1650, "535.54.03");
  fail_with(999);
  write("/sys/power/suspend_stats/success", "2\n");
  expect_cause(diagnosis(), broken, C::uvm_unavailable, {"most likely", "rmmod nvidia_uvm"});
  fs::remove(at("/dev/nvidia-uvm"));
  fs::create_directory(at("/dev/nvidia-uvm"));  // exists, and fails to open
  expect_cause(diagnosis(), broken, C::uvm_unavailable, {"opening it fails", "rmmod nvidia_uvm"});
}

TEST_F(BugReport, UvmNodesMissing) {
  install(gtx1650, "535.54.03");
  write("/run/.containerenv");
  fs::remove(at("/dev/nvidia-uvm"));
  fail_with(999);
  expect_cause(diagnosis(), broken, C::uvm_unavailable, {"nvidia-modprobe -c 0 -u on the host"});
}

TEST_F(BugReport, FabricManagerVersionSkew) {
  install(h100, "570.124.06");
  fail_with(802);
  expect_cause(diagnosis(), broken, C::fabric_not_ready, {"install Fabric Manager 570.124.06"});
}

TEST_F(BugReport, JetsonUserNotInVideoGroup) {
  be_jetson("tegra234");
  enter_container();
  add_library("/usr/lib/aarch64-linux-gnu/nvidia", "1.1");
  fs::permissions(at("/dev/nvmap"), fs::perms::none);
  fail_with(999);
  expect_cause(diagnosis(), broken, C::device_access, {"may not open /dev/nvmap"});
  Evidence evidence = gather();
  evidence.nodes.at(0) = {"/dev/nvmap", NodeAccess::denied, "video", 0660};
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), broken, C::device_access,
               {"mode 660, group video", "fix: start the container with --group-add \"video\""});
}

TEST_F(BugReport, NouveauStillLoaded) {
  add_board(gtx1650, "nouveau");
  add_library(system_libraries, "418.56");
  fail_with(100);
  expect_cause(diagnosis(), broken, C::other_kernel_driver,
               {"driven by nouveau", "fix: blacklist it: add module_blacklist=nouveau"});
}

TEST_F(BugReport, NovaCoreHoldsGpu) {
  add_board(0x2684, "NovaCore");
  add_library(system_libraries, "595.45.04");
  fail_with(100);
  expect_cause(diagnosis(), broken, C::other_kernel_driver, {"=nouveau,nova_core,nova_drm "});
}

TEST_F(BugReport, MigLeftOnForSomeGpus) {
  install(0x20b0, "535.129.03");
  fail_with(100);
  Evidence evidence = gather();
  evidence.managed_gpus.assign(4, {"NVIDIA A100-SXM4-40GB", {80}, ComputeMode::shared, true});
  evidence.managed_gpus[0].mig_enabled = false;
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), broken, C::gpu_hidden,
               {"on for 3 of 4 GPUs", "on for GPUs 1, 2, 3", "nvidia-smi -mig 0"});
  evidence.answer.error = 999;
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), broken, C::driver_failed,
               {"MIG mode: on for GPUs 1, 2, 3"});
}

TEST_F(BugReport, Error500InContainerUnderWsl) {
  be_wsl();
  add_library(system_libraries, "1.1");
  fail_with(500);
  expect_cause(diagnosis(), broken, C::driver_failed);
  setenv("container", "docker", 1);
  expect_cause(diagnosis(), broken, C::driver_mismatch, {"Docker Desktop", "container-toolkit"});
}

using Absence = FakeSystem;

TEST_F(Absence, NoGpuIsASkipUnlessOneIsRequired) {
  expect_cause(diagnosis(), absent, C::no_gpu);
  EXPECT_EQ(diagnosis(true).findings.at(0).severity, Severity::error);
}

TEST_F(Absence, AudioAndSwitchFunctionsAreNoGpus) {
  add_board(0x10fa, "snd_hda_intel", "0x040300");
  add_board(0x22a3, "", "0x068000");
  expect_cause(diagnosis(), absent, C::no_gpu);
}

TEST_F(Absence, DriverWithoutGpuIsNoGpu) {
  add_library(system_libraries, "595.45.04");
  fail_with(100);
  expect_cause(diagnosis(), absent, C::no_gpu);
  setenv("CUDA_VISIBLE_DEVICES", "0", 1);
  expect_cause(diagnosis(), absent, C::no_gpu);
}

TEST_F(Absence, ControlNodeAloneShowsNothing) {
  write("/dev/nvidiactl");
  expect_cause(diagnosis(), absent, C::no_gpu);
  add_library(system_libraries, "595.45.04");
  fail_with(999);
  expect_cause(diagnosis(), broken, C::driver_failed);
}

TEST_F(Absence, BuildContainerOnGpuHostIsASkipWhateverItsLibrary) {
  add_board(h100, "nvidia");
  load_module("580.178.04");
  enter_container();
  expect_cause(diagnosis(), absent, C::gpu_hidden, {"--gpus all"});
  add_library("/usr/local/cuda/compat", "575.57.08");
  for (const int error : {100, 803, 804, 999}) {
    fail_with(error);
    expect_cause(diagnosis(), absent, C::gpu_hidden);
  }
  add_library("/usr/local/cuda/lib64/stubs", "");
  fail_with(34);
  expect_cause(diagnosis(), absent, C::stub_driver, {"normal for a build"});
}

TEST_F(Absence, DockerBuildIsAContainer) {
  add_board(h100, "nvidia");
  load_module("580.178.04");
  write("/proc/self/mounts", "overlay / overlay rw,relatime 0 0\nproc /proc proc rw 0 0\n");
  expect_cause(diagnosis(), absent, C::gpu_hidden);
}

TEST_F(Absence, JobThatAskedForNoGpuIsASkip) {
  install(h100, "580.178.04");
  fail_with(100);
  Evidence evidence = gather();
  evidence.nodes.back().access = NodeAccess::blocked;
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), absent, C::gpu_hidden,
               {"--gres=gpu:1"});
  evidence.nodes.front().access = NodeAccess::blocked;
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), broken, C::device_access,
               {"control group"});
}

TEST_F(Absence, VariableIsNotBlamedForABrokenDriver) {
  add_board(h100, "");
  add_library(system_libraries, "580.178.04");
  setenv("CUDA_VISIBLE_DEVICES", "3", 1);
  fail_with(100);
  expect_cause(diagnosis(), broken, C::no_driver, {"modprobe nvidia"});
}

TEST_F(Absence, FaultyVariableIsNamedWithoutASecondTry) {
  install(h100, "580.178.04");
  fail_with(100);
  setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
  expect_cause(diagnosis(), absent, C::gpu_hidden, {"negative"});
  setenv("CUDA_VISIBLE_DEVICES", "-1,0", 1);
  expect_cause(diagnosis(), broken, C::gpu_hidden, {"negative"});
  setenv("CUDA_VISIBLE_DEVICES", "1", 1);
  expect_cause(diagnosis(), broken, C::gpu_hidden, {"There is no GPU 1"});
  setenv("CUDA_VISIBLE_DEVICES", "GPU-42a403ae", 1);
  expect_cause(diagnosis(), broken, C::driver_failed, {"fix: unset CUDA_VISIBLE_DEVICES"});
}

TEST_F(Absence, SandboxThatShowsOnlyTheModuleIsASkip) {
  load_module("580.178.04");
  fs::remove_all(at("/sys"));
  expect_cause(diagnosis(), absent, C::gpu_hidden);
}

using Causes = FakeSystem;

TEST_F(Causes, DriverOlderThanTheBoard) {
  install(0x2b85, "550.54.14");
  fail_with(100);
  expect_cause(diagnosis(), broken, C::driver_too_old, {"older than the GPU", "570.26"});
}

TEST_F(Causes, WrongKindOfKernelModule) {
  install(0x2b85, "580.178.04");
  fail_with(100);
  EXPECT_THAT(text_of(diagnosis().findings.at(0)), Not(HasSubstr("open kernel modules")));
  write("/proc/driver/nvidia/version",
        "NVRM version: NVIDIA UNIX x86_64 Kernel Module  580.178.04");
  EXPECT_THAT(diagnosis().findings.at(0).fixes.at(0).text, HasSubstr("open kernel modules"));
  fs::remove_all(at("/sys/bus/pci"));
  fs::remove_all(at("/proc"));
  add_board(0x1bb1, "");
  expect_cause(diagnosis(), broken, C::no_driver, {"proprietary kernel modules"});
}

TEST_F(Causes, BoardWithoutDriverGetsOnlyADriverThatItCanHave) {
  add_board(gtx780, "");
  expect_cause(diagnosis(), broken, C::no_driver, {"compute capability 3.5", "R470"});
  add_library(system_libraries, "580.178.04");
  fail_with(100);
  expect_cause(diagnosis(), broken, C::no_driver, {"does not drive this GPU", "R470"});
}

TEST_F(Causes, SecureBootIsNamedWhenTheModuleIsNotLoaded) {
  add_board(h100, "");
  add_library(system_libraries, "580.178.04");
  write("/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c",
        std::string("\6\0\0\0\1", 5));
  fail_with(100);
  expect_cause(diagnosis(), broken, C::no_driver, {"Secure Boot is on", "mokutil"});
}

TEST_F(Causes, PassThroughAndAMissingDriverBehindNouveau) {
  add_board(h100, "vfio-pci");
  expect_cause(diagnosis(), broken, C::other_kernel_driver, {"virtual machine"});
  fs::remove_all(at("/sys/bus/pci/devices"));
  add_board(gtx1650, "nouveau");
  expect_cause(diagnosis(), broken, C::other_kernel_driver, {"fix: install a driver"});
}

TEST_F(Causes, LibraryThatIsInstalledButNotFound) {
  install(h100, "580.178.04");
  fs::remove_all(at("/usr"));
  answer = {};
  expect_cause(diagnosis(), broken, C::no_driver, {"libnvidia-compute-580"});
  add_library("/usr/local/nvidia/lib64", "580.178.04");
  answer = {};
  expect_cause(diagnosis(), broken, C::no_driver, {"LD_LIBRARY_PATH=\"/usr/local/nvidia/lib64\"$"});
}

TEST_F(Causes, ThirtyTwoBitProcessWithoutItsLibrary) {
  install(0x06c0, "195.36.15");
  answer = {};
  Evidence evidence = gather();
  evidence.process_bits = 32;
  expect_cause(diagnosis_of(machine_from(evidence, Os::gnu_linux)), broken, C::no_32bit);
}

TEST_F(Causes, OlderCompatLibraryIsNotTheDriverThatIsJudged) {
  install(h100, "580.178.04");
  add_library("/opt/env/cuda-compat", "575.57.08");
  setenv("LD_LIBRARY_PATH", "/opt/env/cuda-compat", 1);
  answer.cuda = {12, 9};
  fail_with(803);
  expect_cause(diagnosis(), broken, C::driver_mismatch,
               {"/opt/env/cuda-compat/libcuda.so.575.57.08", "older than the kernel module"});
  EXPECT_EQ(observe().driver.version->text, "580.178.04");
  EXPECT_FALSE(observe().driver.cuda);
}

TEST_F(Causes, StrayCopyIsBlamedWhereTheRightOneIsInstalled) {
  install(h100, "580.178.04");
  add_library("/opt/app/lib", "535.54.03");
  setenv("LD_PRELOAD", "libother.so /opt/app/lib/libcuda.so.1", 1);
  fail_with(803);
  expect_cause(diagnosis(), broken, C::driver_mismatch, {"wrong copy", "from LD_PRELOAD"});
}

TEST_F(Causes, SystemFolderIsNeverTakenOutOfTheLoadersConfiguration) {
  install(h100, "580.178.04");
  write("/etc/ld.so.conf.d/x86_64-linux-gnu.conf", system_libraries);
  EXPECT_EQ(gather().library->found_through, FoundThrough::system_folder);
}

TEST_F(Causes, MissingNodes) {
  install(h100, "580.178.04");
  fs::remove_all(at("/dev"));
  fail_with(999);
  expect_cause(diagnosis(), broken, C::device_access, {"nvidia-modprobe"});
}

TEST_F(Causes, UndecidedListsWhatToTryLikeliestFirst) {
  install(h100, "580.178.04");
  write("/proc/driver/nvidia/gpus/0000:01:00.0/information", "Model: \t NVIDIA H100\nIRQ: 9\n");
  fail_with(999);
  expect_cause(
      diagnosis(), broken, C::driver_failed,
      {"does not decide", "NVIDIA H100 (compute capability 9.0)", "fix: stop the programs"});
  fail_with(2);
  EXPECT_THAT(diagnosis().findings.at(0).fixes.at(0).text, HasSubstr("ulimit -v"));
}

TEST_F(Causes, WslWithoutNvidiaDriverHasNoGpu) {
  be_wsl();
  expect_cause(diagnosis(), absent, C::no_gpu, {"in Windows, not inside WSL"});
  EXPECT_FALSE(gather().in_container);
}

TEST_F(Causes, LinuxDriverInsideWslHidesTheRightLibrary) {
  be_wsl();
  add_library("/usr/lib/wsl/lib", "1.1");
  add_library(system_libraries, "535.54.03");
  fail_with(100);
  expect_cause(diagnosis(), broken, C::driver_mismatch, {"WSL", "PATH=\"/usr/lib/wsl/lib\"$"});
}

TEST_F(Causes, BusyIsASkipAndProhibitedIsAFailure) {
  install(h100, "580.178.04");
  start_with({in_mode(ComputeMode::taken)});
  expect_cause(diagnosis(), absent, C::gpu_busy);
  start_with({in_mode(ComputeMode::prohibited)});
  expect_cause(diagnosis(), broken, C::gpu_busy);
  start_with({in_mode(ComputeMode::taken), in_mode(ComputeMode::exclusive)});
  expect_cause(diagnosis(), usable, C::gpu_busy, {"GPU 0"});
}

TEST_F(Causes, BothFormsOfTheModulesVersionLine) {
  write("/proc/driver/nvidia/version",
        "NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.120  Fri Sep 13 10:10:01 UTC 2024\n");
  EXPECT_EQ(gather().kernel_module->text, "550.120");
  write("/proc/driver/nvidia/version", "NVRM version: 2024\nGCC version: 160.2.0\n");
  write("/sys/module/nvidia/version", "580.178.04\n");
  EXPECT_EQ(gather().kernel_module->text, "580.178.04");
}

TEST_F(Causes, EveryFaultHasAMessageOfItsOwn) {
  add_board(h100, "nouveau");
  load_module("580.178.04");
  add_library(system_libraries, "580.178.04");
  add_library("/usr/local/cuda/compat", "575.57.08");
  setenv("CUDA_VISIBLE_DEVICES", "7", 1);
  fail_with(100);
  Machine machine = observe();
  machine.evidence->nodes = {{"/dev/nvidiactl", NodeAccess::denied, "video", 0660}};
  std::set<std::string> messages;
  for (int fault = 0; fault <= static_cast<int>(MachineFault::undecided); ++fault) {
    const MachineProblem problem{static_cast<MachineFault>(fault), C::no_gpu, Severity::note};
    const Finding finding = machine_findings(machine, {broken, {problem}}).at(0);
    EXPECT_THAT(finding.fixes, Not(IsEmpty())) << finding.headline;
    EXPECT_TRUE(messages.insert(message_of(finding)).second) << finding.headline;
  }
}

class Healthy : public FakeSystem {
 protected:
  Healthy() {
    install(h100, "580.178.04");
    answer.cuda = {13, 0};
    start_with({hopper, hopper});
  }

  std::string summary_with(Version toolkit) const {
    const Report report = check_up(observe(), {{toolkit, "/bin/nvcc"}}, true);
    EXPECT_THAT(report.findings, IsEmpty());
    EXPECT_EQ(verdict_of(report, true), Verdict::pass);
    return join(report.summary, "\n");
  }
};

TEST_F(Healthy, TakesAFewLines) {
  EXPECT_EQ(summary_with({13, 0}),
            "CUDA works on this machine.\n"
            "  GPUs 0-1   NVIDIA H100 (compute capability 9.0)\n"
            "  driver     580.178.04, which supports CUDA 13.0\n"
            "  library    /usr/lib/x86_64-linux-gnu/libcuda.so.580.178.04, the system's copy\n"
            "  toolkit    CUDA 13.0, /bin/nvcc");
}

TEST_F(Healthy, ExplainsHarmlessVersionDifferences) {
  EXPECT_THAT(summary_with({11, 8}), HasSubstr("nvcc shows 11.8.\nThat is fine: a driver runs"));
  EXPECT_THAT(summary_with({13, 2}), HasSubstr("That is fine if the build has machine code"));
}

TEST_F(Healthy, NewerCompatLibraryNeedsItsPtxCompiler) {
  add_library("/usr/local/cuda-13.2/compat", "595.45.04");
  answer.cuda = {13, 2};
  expect_cause(diagnosis(), usable, C::driver_mismatch, {"libnvidia-ptxjitcompiler.so.595.45.04"});
  write("/usr/local/cuda-13.2/compat/libnvidia-ptxjitcompiler.so.1");
  EXPECT_THAT(summary_with({13, 2}), HasSubstr("595.45.04, runs on kernel module 580.178.04"));
}

TEST_F(Healthy, ToolkitTooNewFailsOnlyIfItWasNamed) {
  answer.cuda = {12, 4};
  fs::remove_all(at("/proc"));
  add_library(system_libraries, "550.54.14");
  const Report found = check_up(observe(), {{{13, 0}, "/bin/nvcc", false}}, false);
  EXPECT_THAT(text_of(found.findings.at(0)), testing::StartsWith("warning driver-too-old"));
  EXPECT_EQ(verdict_of(check_up(observe(), {{{13, 0}, "", true}}, false)), Verdict::fail);
}

TEST(PciIds, TellTheCapabilityWhereTheChipIsKnown) {
  const std::pair<int, int> known[] = {{0x2330, 90}, {0x1bb1, 61}, {0x102d, 37}, {0x1024, 35},
                                       {0x12b9, 35}, {0x107d, 21}, {0x20b0, 80}, {0x2b85, 120}};
  for (const auto& [id, number] : known) EXPECT_EQ(capability_of_pci_device(id)->number, number);
  EXPECT_FALSE(capability_of_pci_device(0x7fff));
}

}  // namespace
}  // namespace cudacompat
