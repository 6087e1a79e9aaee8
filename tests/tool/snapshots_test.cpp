// What `doctor --save` and `inspect` store, and files that an earlier release stored.
#include <gtest/gtest.h>

#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(Saving, ASnapshotIsJudgedLikeTheMachine) {
  tool("doctor --toolkit 12.4 --save nodes/", scripted_gpus(t4) + " SOME_TOKEN=not-for-snapshots")
      .passes();
  const Outcome saved = run("cat nodes/*");
  saved.has("hosts", lines_of(must("uname -n")))
      .never("not-for-snapshots")
      .expect(!contains(saved.output, in_build("tests/driver")), "no path of the user's");
  report("check --archs 80 --toolkit 12.4 --machine nodes/*").finds("error", {"arch-not-covered"});
}

TEST(Saving, ABrokenMachineIsSavedToo) {
  tool("doctor --toolkit 12.4 --save node.json", scripted("SCRIPTED_INIT=802")).fails();
  report("check --archs 90 --toolkit 12.4 --machine node.json")
      .finds("error", {"fabric-not-ready"});
}

TEST(Saving, AFileThatCannotBeWrittenIsNamed) {
  tool("doctor --save no/file.json", scripted()).refuses("no/file.json: No such file");
}

TEST(Saving, AGpuThatWasBusyIsStillJudged) {
  tool("doctor --save nodes/", scripted()).passes();
  tool("doctor --save nodes/t4.json", scripted("SCRIPTED_GPUS='Tesla T4:7.5:busy'"));
  tool("check --archs 90 --toolkit 13.0 --machine nodes").fails().mentions("T4");
  tool("suggest --machine nodes --toolkit 13.0").mentions("75");
}

TEST(Saving, AGpuThatWasHiddenIsStillJudged) {
  tool("doctor --save nodes/", scripted()).passes();
  tool("doctor --save nodes/t4.json", scripted_gpus(t4) + " CUDA_VISIBLE_DEVICES=");
  tool("check --archs 90 --toolkit 13.0 --machine nodes").fails().mentions("T4");
}

// Saved by format 1 of `inspect`, of a library for "75-real;80" from CUDA 12.9. Never edit it.
struct StoredRelease : testing::Test {
  void SetUp() override { copy(in_source("tests/data/stored/release.json"), "release.json"); }
};

TEST_F(StoredRelease, InspectOpensIt) {
  report("inspect release.json")
      .passes()
      .has("files/*/path", {"dist/libdemo.so"})
      .has("files/0/images", {"sm_75=2", "sm_80=2", "compute_80=1"})
      .has("files/0/image_bytes", {"sm_75=3600", "sm_80=3728", "compute_80=408"})
      .has("files/0/containers", {"2"})
      .has("files/0/toolkit", {"12.9"})
      .has("files/0/min_driver", {"525.60.13"})
      .has("files/0/units/*/name", {"k.cu"})
      .has("files/0/units/0/images/2/ptx_isa", {"8.8"});
}

TEST_F(StoredRelease, CheckJudgesIt) {
  check("release.json --gpu T4,A100,H100")
      .passes()
      .has("coverage/*/result", {"native", "native", "jit"});
  check("release.json --gpu V100").fails().finds("error", {"arch-not-covered"});
  check("release.json --driver 550.54.14").fails().finds("error", {"ptx-too-new"});
}

TEST_F(StoredRelease, DiffComparesIt) {
  report("diff release.json release.json").passes().finds("error", {});
  cuda_library("dist/libdemo.so", gencode("80"), "12.9");
  report("diff release.json dist")
      .fails()
      .finds("error", {"support-lost"})
      .has("changes/change=lost/cc", {"7.5"});
}

}  // namespace
}  // namespace cudacompat::test
