// `doctor`, against the scripted driver and the toolkit's stub.
#include <gtest/gtest.h>

#include <tuple>

#include "tests/support/machines.hpp"

namespace cudacompat::test {
namespace {

Outcome doctor(const std::string& variables, const std::string& options = "") {
  return report("doctor --toolkit 12.4 " + options, scripted(variables));
}

TEST(HealthyMachine, WholeOutput) {
  need_no_real_gpu();
  install_driver(".", "550.54.14");
  const Outcome result = tool("doctor --toolkit 12.4",
                              "LD_LIBRARY_PATH=$PWD SCRIPTED_CUDA=12040 "
                              "SCRIPTED_GPUS='Tesla T4:7.5;NVIDIA L4:8.9:exclusive'");
  Texts lines = lines_of(result.passes().is_quiet().output);
  std::erase_if(lines, [](const std::string& line) { return contains(line, "running in"); });
  EXPECT_EQ(lines, (Texts{
                       "CUDA works on this machine.",
                       "  GPU 0      Tesla T4 (compute capability 7.5)",
                       "  GPU 1      NVIDIA L4 (compute capability 8.9), one process at a time",
                       "  driver     550.54.14, which supports CUDA 12.4",
                       concat("  library    ", fs::absolute("libcuda.so.550.54.14").string(),
                              ", found first through LD_LIBRARY_PATH"),
                       "  toolkit    CUDA 12.4",
                       "verdict: pass",
                   }));
}

TEST(HealthyMachine, DriverWithThreeCalls) {
  report("doctor --toolkit 12.4", "LD_LIBRARY_PATH=$DRIVER/minimal")
      .has("verdict", {"pass"})
      .says("compute capability 8.6");
}

TEST(HealthyMachine, LogLinesOnStandardErrorAreHarmless) {
  doctor("SCRIPTED_FAULT=chatter").has("verdict", {"pass"});
}

TEST(HealthyMachine, ListsTheInstalledToolkit) {
  tool("doctor", scripted("CUDACXX=" + toolkit_program("nvcc")))
      .matches("toolkit +CUDA 13\\.0, /")
      .says("CUDA 13.0, " + (toolkit_root() / "bin/nvcc").string());
}

TEST(HealthyMachine, DriverTooOldForTheNamedToolkit) {
  doctor("SCRIPTED_CUDA=11080").diagnoses(1, "driver-too-old", {"CUDA 11.8", "CUDA 12.4"});
}

struct NotStarting : testing::Test {
  void SetUp() override { need_no_real_gpu(); }
};

TEST_F(NotStarting, NoGpu) {
  doctor("SCRIPTED_GPUS=none").diagnoses(77, "no-gpu");
  doctor("SCRIPTED_GPUS=none", "--require-gpu").diagnoses(1, "no-gpu");
  doctor("SCRIPTED_COUNT=0").diagnoses(77, "no-gpu");
}

TEST_F(NotStarting, DamagedLibraryIsNamed) {
  const std::string library = fs::absolute(write("libcuda.so.1", ""));
  report("doctor --toolkit 12.4", "LD_LIBRARY_PATH=$PWD").diagnoses(77, "no-gpu", {library});
}

TEST_F(NotStarting, ErrorsThatNameTheirCause) {
  for (const auto& [error, status, code] : std::vector<std::tuple<int, int, std::string>>{
           {34, 77, "stub-driver"},
           {46, 77, "gpu-busy"},
           {802, 1, "fabric-not-ready"},
           {803, 1, "driver-mismatch"},
           {804, 1, "compat-unsupported"},
           {999, 1, "driver-failed"},
           {12345, 1, "driver-failed"},
       }) {
    doctor(concat("SCRIPTED_INIT=", error))
        .diagnoses(status, code, {concat("cuInit returned ", error)});
  }
}

TEST_F(NotStarting, TheToolkitsOwnStub) {
  const Texts stubs =
      lines_of(run("find -L " + quote(toolkit_root()) + " -path '*/stubs/libcuda.so'").output);
  if (stubs.empty()) skip_for_missing("cuda-driver-dev");
  fs::create_symlink(stubs[0], "libcuda.so.1");
  report("doctor --toolkit 12.4", "LD_LIBRARY_PATH=$PWD")
      .diagnoses(77, "stub-driver",
                 {"stubs/libcuda.so", "remove " + fs::current_path().string() + " from"});
}

TEST_F(NotStarting, BusyGpus) {
  doctor("SCRIPTED_GPUS=A100:8.0:busy").diagnoses(77, "gpu-busy");
  doctor("SCRIPTED_GPUS=A100:8.0:prohibited").diagnoses(1, "gpu-busy");
  doctor("SCRIPTED_GPUS='A100:8.0:busy;A100:8.0'").diagnoses(0, "gpu-busy");
}

TEST_F(NotStarting, MigModeWithoutInstances) {
  doctor("LD_LIBRARY_PATH=$DRIVER:$DRIVER/nvml SCRIPTED_INIT=100 SCRIPTED_GPUS=A100:8.0:mig")
      .diagnoses(1, "gpu-hidden", {"MIG mode", "A100 (compute capability 8.0)"});
}

TEST_F(NotStarting, MigLeftOnForSomeGpusOfAServer) {
  const std::string server =
      imitated_machine() + "LD_LIBRARY_PATH=$PWD/host:$DRIVER/nvml SCRIPTED_CUDA=12020";
  const std::string name = "NVIDIA A100-SXM4-40GB";
  for (int slot = 1; slot <= 4; ++slot) add_board(concat("0000:0", slot, ":00.0"), "0x20b0", name);
  add_kernel_module("535.129.03");
  add_device_nodes({"nvidiactl", "nvidia0", "nvidia1", "nvidia2", "nvidia3", "nvidia-uvm"});
  install_driver("host", "535.129.03");
  Texts gpus(4, name + ":8.0");
  tool("doctor --toolkit 12.2", server + " SCRIPTED_GPUS=" + quote(join(gpus, ";"))).passes();
  for (int gpu = 1; gpu < 4; ++gpu) gpus[gpu] += ":mig";
  tool("doctor --toolkit 12.2",
       server + " SCRIPTED_INIT=100 SCRIPTED_GPUS=" + quote(join(gpus, ";")))
      .fails()
      .mentions("\\bMIG\\b");
}

TEST_F(NotStarting, AContainerUnderWslWithAnOldContainerToolkit) {
  const std::string container = imitated_machine() +
                                "container=docker LD_LIBRARY_PATH=$PWD/host SCRIPTED_CUDA=12050 "
                                "SCRIPTED_GPUS='NVIDIA GeForce RTX 4090:8.9'";
  add_device_nodes({"dxg"});
  install_driver("host", "1.1");
  tool("doctor --toolkit 12.4", container).passes();
  tool("doctor --toolkit 12.4", container + " SCRIPTED_INIT=500")
      .fails()
      .mentions("container.toolkit|Docker Desktop|libnvdxgdmal");
}

TEST_F(NotStarting, VisibleDevicesAsMeasuredOnAnH100) {
  for (const char* value : {"0", " 0", "0,1", "0,-1", "GPU-0f1c7e55", "GPU-0f1"}) {
    doctor("CUDA_VISIBLE_DEVICES=" + quote(value)).passes();
  }
  for (const auto& [value, status, reason] : std::vector<std::tuple<std::string, int, std::string>>{
           {"", 77, "empty is not the same as unset"},
           {"-1", 77, "negative"},
           {"1", 1, "no GPU 1"},
           {"1,0", 1, "no GPU 1"},
           {"all", 1, "NVIDIA_VISIBLE_DEVICES"},
           {"none", 1, "'none' is neither"},
           {"\"0\"", 1, "quotes"},
           {"GPU-deadbeef", 1, "UUID"},
           {"0,0", 1, "GPU 0 twice"},
       }) {
    doctor("CUDA_VISIBLE_DEVICES=" + quote(value))
        .diagnoses(status, "gpu-hidden", {reason, "finds 1 GPU", "unset CUDA_VIS"});
  }
}

TEST_F(NotStarting, MinusOneHidesTheGpusOnPurpose) {
  tool("doctor", scripted("CUDA_VISIBLE_DEVICES=-1")).exits(77);
}

}  // namespace
}  // namespace cudacompat::test
