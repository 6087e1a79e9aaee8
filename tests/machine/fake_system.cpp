#include "tests/machine/fake_system.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "matrix/diagnosis/machine_from_evidence.hpp"
#include "matrix/model/text.hpp"
#include "probe/machine/surroundings.hpp"

namespace cudacompat {

namespace fs = std::filesystem;

namespace {

void clear_variables() {
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "LD_LIBRARY_PATH", "LD_PRELOAD",
                           "KUBERNETES_SERVICE_HOST", "container"}) {
    unsetenv(name);
  }
}

}  // namespace

WordedDiagnosis diagnosis_of(const Machine& machine, bool require_gpu) {
  const Diagnosis diagnosis = diagnose(machine, require_gpu);
  return {diagnosis.state, machine_findings(machine, diagnosis)};
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (fs::temp_directory_path() / "cudacompat-test-XXXXXX").string();
  root = mkdtemp(name.data());
  fs::permissions(root, fs::perms(0755));
}

TemporaryFolder::~TemporaryFolder() { fs::remove_all(root); }

FakeSystem::FakeSystem() {
  clear_variables();
  write("/sys/bus/pci/devices/0000:00:02.0/vendor", "0x8086\n");
  write("/sys/bus/pci/devices/0000:00:02.0/class", "0x030000\n");
}

FakeSystem::~FakeSystem() { clear_variables(); }

fs::path FakeSystem::at(const std::string& path) const { return root / path.substr(1); }

void FakeSystem::write(const std::string& path, const std::string& text) const {
  fs::create_directories(at(path).parent_path());
  std::ofstream(at(path)) << text;
  fs::permissions(at(path), fs::perms(0666));
}

void FakeSystem::add_board(int device_id, const std::string& driver, const std::string& pci_class) {
  const std::string folder = concat("/sys/bus/pci/devices/0000:0", ++boards_, ":00.0");
  std::ostringstream id;
  id << "0x" << std::hex << device_id << '\n';
  write(folder + "/vendor", "0x10de\n");
  write(folder + "/device", id.str());
  write(folder + "/class", pci_class + '\n');
  if (!driver.empty())
    fs::create_symlink("../../bus/pci/drivers/" + driver, at(folder + "/driver"));
}

void FakeSystem::load_module(const std::string& version) const {
  write("/proc/driver/nvidia/version",
        "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  " + version +
            "  Release Build  (builder@host)\nGCC version:  gcc version 16.2.0 (GCC)\n");
}

void FakeSystem::add_nodes() const {
  for (const char* node : {"/dev/nvidia0", "/dev/nvidiactl", "/dev/nvidia-uvm"}) write(node);
}

void FakeSystem::add_library(const std::string& folder, const std::string& version) {
  answer.library = folder + "/libcuda.so.1";
  write(folder + "/libcuda.so" + (version.empty() ? "" : '.' + version));
  fs::remove(at(answer.library));
  fs::create_symlink("libcuda.so" + (version.empty() ? "" : '.' + version), at(answer.library));
}

void FakeSystem::install(int device_id, const std::string& version) {
  add_board(device_id, "nvidia");
  load_module(version);
  add_nodes();
  add_library(system_libraries, version);
}

void FakeSystem::be_jetson(const std::string& chip) const {
  write("/etc/nv_tegra_release", "# R36 (release), REVISION: 4.0\n");
  write("/proc/device-tree/compatible", concat("nvidia,p3737", '\0', "nvidia,", chip, '\0'));
  write("/dev/nvmap");
}

void FakeSystem::be_wsl() const {
  write("/proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
  write("/run/systemd/container", "wsl\n");
  write("/dev/dxg");
}

void FakeSystem::fail_with(int error) {
  answer.failed_call = "cuInit";
  answer.error = error;
}

void FakeSystem::start_with(std::vector<SeenGpu> gpus) { answer.gpus = std::move(gpus); }

Evidence FakeSystem::gather() const {
  constexpr uid_t nobody = 65534;
  const bool was_root = geteuid() == 0 && seteuid(nobody) == 0;
  const Surroundings surroundings(root);
  Evidence evidence = complete_survey(surroundings.survey(), answer, surroundings);
  EXPECT_TRUE(!was_root || seteuid(0) == 0);
  return evidence;
}

Machine FakeSystem::observe() const { return machine_from(gather(), Os::gnu_linux); }

std::string text_of(const Finding& finding) {
  std::string text = concat(finding.severity, ' ', finding.code, ": ", message_of(finding));
  for (const Fix& fix : finding.fixes) text += "\nfix: " + fix.text;
  return text;
}

void expect_cause(const WordedDiagnosis& diagnosis, MachineState state, FindingCode code,
                  const std::vector<std::string>& phrases) {
  ASSERT_EQ(diagnosis.findings.size(), 1U);
  const std::string text = text_of(diagnosis.findings.front());
  const char* severity = state == MachineState::absent   ? "note"
                         : state == MachineState::broken ? "error"
                                                         : "warning";
  EXPECT_EQ(diagnosis.state, state) << text;
  EXPECT_THAT(text, testing::StartsWith(concat(severity, ' ', code, ':')));
  EXPECT_THAT(text, testing::HasSubstr("\nfix: "));
  for (const std::string& phrase : phrases) EXPECT_THAT(text, testing::HasSubstr(phrase));
}

Machine windows_machine(std::vector<Board> boards, const std::string& file_version,
                        DriverAnswer answer) {
  Evidence evidence;
  evidence.boards = std::move(boards);
  evidence.answer = std::move(answer);
  if (!file_version.empty()) {
    evidence.library = {"C:\\Windows\\System32", "C:\\Windows\\System32\\nvcuda.dll",
                        parse_windows_file_version(file_version)};
  }
  return machine_from(std::move(evidence), Os::windows);
}

}  // namespace cudacompat
