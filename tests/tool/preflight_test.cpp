// Applications that were built by CUDA 12.4 for "80" and call the preflight library.
#include <gtest/gtest.h>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

std::string application(const std::string& language) {
  return ' ' + quote(in_build("tests/machine/preflight_application_" + language));
}

// The result's status, device, code and oldest driver, then its message and its fix.
struct Answer {
  std::string fields, message, fix;
};

Answer ask(const std::string& variables, const std::string& build = "") {
  const Texts statuses = split("ok no_gpu no_driver too_old unsupported unusable unknown", " ");
  const Outcome result = run(scripted(variables) + " PATH=" + application("c") + ' ' + build);
  const Texts lines = lines_of(result.passes().is_quiet().output);
  if (lines.size() != 6) stop("Expected six lines: the library must print nothing.");
  const Texts fields{statuses.at(std::stoul(lines[0])), lines[1], lines[2], lines[3]};
  return {std::string(trim(join(fields, " "))), lines[4], lines[5]};
}

TEST(PreflightApplication, RunsNativelyOrByJit) {
  EXPECT_EQ(ask("SCRIPTED_GPUS=A100:8.0").fields, "ok 0");
  EXPECT_EQ(ask("SCRIPTED_GPUS=H100:9.0").fields, "ok 0");
}

TEST(PreflightApplication, PicksTheFirstGpuThatWorks) {
  EXPECT_EQ(ask("SCRIPTED_GPUS='T4:7.5;A100:8.0:prohibited;L4:8.9'").fields, "ok 2");
}

TEST(PreflightApplication, NoGpu) {
  need_no_real_gpu();
  EXPECT_EQ(ask("SCRIPTED_GPUS=none").fields, "no_gpu -1 no-gpu");
  EXPECT_EQ(ask("CUDA_VISIBLE_DEVICES=").fields, "no_gpu -1 gpu-hidden");
}

TEST(PreflightApplication, DriverTooOldForTheRuntimeOrThePtx) {
  need_no_real_gpu();
  EXPECT_EQ(ask("SCRIPTED_GPUS=A100:8.0 SCRIPTED_CUDA=11080").fields,
            "too_old -1 driver-too-old 525.60.13");
  const Answer answer = ask("SCRIPTED_CUDA=12020");
  EXPECT_EQ(answer.fields, "too_old -1 ptx-too-new 550.54.14");
  EXPECT_TRUE(contains(answer.message, "update the driver to 550.54.14 or newer"));
}

TEST(PreflightApplication, AnUnsupportedGpuGetsNoAdviceToRebuild) {
  const Answer answer = ask("SCRIPTED_GPUS=T4:7.5");
  EXPECT_EQ(answer.fields, "unsupported -1 arch-not-covered");
  EXPECT_TRUE(contains(answer.message, "this GPU is not supported by this build"));
  EXPECT_EQ(answer.fix, "");
}

TEST(PreflightApplication, Unusable) {
  EXPECT_EQ(ask("SCRIPTED_INIT=802").fields, "unusable -1 fabric-not-ready");
  EXPECT_EQ(ask("CUDA_DISABLE_PTX_JIT=1").fields, "unusable -1 jit-disabled");
}

TEST(PreflightApplication, ABadDescriptionOfTheBuildDoesNotThrow) {
  EXPECT_TRUE(starts_with(ask("", "12.4/nonsense").fields, "unknown "));
}

TEST(PreflightApplication, TheCppEntryPoint) {
  run(scripted() + application("cpp")).matches("^using GPU 0\n$");
  run(scripted("SCRIPTED_GPUS=T4:7.5") + application("cpp")).says("using the CPU: ");
}

}  // namespace
}  // namespace cudacompat::test
