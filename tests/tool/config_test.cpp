// --config: the options of a release gate, in a TOML file.
#include <gtest/gtest.h>

#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Config : testing::Test {
  void SetUp() override { shared_library("libdemo.so", {device_code("80-real;90-real")}); }

  static Outcome check_with(const std::string& toml, const std::string& more = "") {
    return report(concat("check libdemo.so --config ", write("gate.toml", toml), ' ', more));
  }
};

TEST_F(Config, EveryWayToWriteAListGivesTheSameGpus) {
  for (const char* toml : {
           "gpu = [\"A100\", \"H100\"]\n",
           "\xEF\xBB\xBFgpu = [\"A100\", \"H100\"]\r\n",
           "# ours\ngpu = [  # oldest first\n  'A100',  # not \"T4\"]\n  \"H100\",\n]  # no more",
           "gpu\u00a0= \"A100,H100\"",
           "gpu = 'T4'\n[check]\ngpu = [\"A100\", \"H100\"]\n[diff]\ngpu = 'V100'\n",
       }) {
    check_with(toml).passes().has("coverage/*/gpu", {"A100", "H100"});
  }
}

TEST_F(Config, TheCommandLineOutranksTheFile) {
  const std::string toml = "gpu = 'T4'\ndriver = 550\n";
  check_with(toml, "--driver 580").fails();
  check_with(toml, "--gpu H100").finds({"driver-too-old"});
  check_with(toml, "--gpu H100 --driver 580").passes();
}

TEST_F(Config, FlagsAndAcceptedGaps) {
  shared_library("libdemo.so",
                 {device_code("80"), device_code("80-real", {.source = kernel("old")})});
  check_with("gpu = 'H100'\n").fails();
  check_with("gpu = 'H100'\nallow_partial = ['old']\nstrict = false\n").passes();
  check_with("gpu = 'H100'\nallow-partial = ['old']\nstrict = true\n").fails();
}

TEST_F(Config, OneFileServesEveryCommandAndItsPathsCountFromItsFolder) {
  save_node("gate/nodes", snapshot(scripted_gpus(h100)), "n1");
  write("gate/all.toml", "machine = 'nodes'\nspelling = 'pytorch'\ndeep = true\n");
  tool("check libdemo.so --config gate/all.toml").passes().says("machines: 1");
  tool("diff libdemo.so libdemo.so --config gate/all.toml").passes();
  tool("suggest --config gate/all.toml").says("TORCH_CUDA_ARCH_LIST");
}

TEST_F(Config, AMistakeIsNamed) {
  for (const auto& [toml, reason] : std::map<std::string, std::string>{
           {"gpus = 'H100'", "did you mean gpu"},
           {"\ngpu = ['T4', 'H100'", "gate.toml:2: a list"},
           {"gpu = ['T4' 'H100']", "commas"},
           {"gpu = \"H100", "quote is not closed"},
           {"gpu = \u201cH100\u201d", "straight quotes"},
           {"gpu = rtx 4090", "more after the value"},
           {"gpu: H100", "write an option as in"},
           {"gpu = 'T4'\ngpu = 'H100'", "set twice"},
           {"gpu = []", "names no GPU"},
           {"[chek]\ngpu = 'T4'", "none of check"},
           {"strict = 'perhaps'", "strict"},
           {"", "is empty"},
       }) {
    check_with(toml).refuses(reason);
  }
  tool("check libdemo.so --config absent.toml").refuses("absent.toml");
}

}  // namespace
}  // namespace cudacompat::test
