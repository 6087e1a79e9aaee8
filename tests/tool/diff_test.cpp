// `diff` of releases that a real nvcc built.
#include <gtest/gtest.h>

#include "tests/support/archives.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// "CAPABILITY CHANGE" for each GPU that has a change.
Texts changes_in(const Outcome& diff) {
  const Texts capabilities = diff.values("changes/*/cc");
  const Texts kinds = diff.values("changes/*/change");
  Texts changes;
  for (size_t row = 0; row < kinds.size(); ++row) {
    if (kinds[row] != "unchanged") changes.push_back(capabilities[row] + ' ' + kinds[row]);
  }
  return changes;
}

TEST(DiffCommand, FilesFoldersPackagesAndSavedOutputAgree) {
  cuda_library("v1/lib/libk.so.1", "-cudart none -arch=sm_80" + gencode("75-real;90-real"));
  cuda_library("v2/lib/libk.so.2", "-cudart none -arch=sm_80");
  copy("v1/lib/libk.so.1", "wheel/k.libs/libk-0a1b2c3d.so.1");
  copy("v2", "tarball/k-2.0");
  write("v1.json", report("inspect v1/lib/libk.so.1").output);
  for (const std::string& pair :
       Texts{"v1/lib/libk.so.1 v2/lib/libk.so.2", "v1 v2", "v1.json v2",
             pack("k-1.0.whl", "wheel") + ' ' + pack("k-2.0.tar.gz", "tarball")}) {
    EXPECT_EQ(changes_in(report("diff " + pair).fails().finds("error", {"support-lost"})),
              (Texts{"7.5 lost", "9.0 falls-to-jit"}));
  }
  EXPECT_EQ(changes_in(report("diff v2/lib/* v1/lib/*").passes()),
            (Texts{"7.5 gained", "9.0 now-native"}));
  tool("diff v1/lib/* v2/lib/* --gpu ampere+").passes();
  report("diff v1.json v1/lib/*").finds({});
}

TEST(DiffCommand, ANewMajorToolkitRaisesTheDriverFloor) {
  cuda_library("old/libk.so", "-cudart none -arch=sm_80", "12.9");
  cuda_library("new/libk.so", "-cudart none -arch=sm_80", "13.2");
  report("diff old/libk.so new/libk.so --gpu A100")
      .diagnoses(0, "driver-floor-raised")
      .has("changes/*/old_min_driver", {"525.60.13"})
      .has("changes/*/new_min_driver", {"580.65.06"});
  tool("diff old/libk.so new/libk.so --driver 550").fails();
}

TEST(DiffCommand, ANewVariantDoesNotRaiseTheFloorAndOtherPackagesLibrariesAreNoChange) {
  const std::string other = shared_library("libtorch_cuda.so", {});
  for (const std::string& folder : Texts{"old", "new"}) {
    shared_library(folder + "/libk_cuda124.so", {device_code("80", {.toolkit = "12.4"})},
                   {.needs = other});
  }
  shared_library("new/libk_cuda130.so", {device_code("80")}, {.needs = other});
  report("diff old new --strict").passes().finds("warning", {});
}

TEST(DiffCommand, TheFixRestoresWhatWasLostAndNoMore) {
  shared_library("old/libk.so", {device_code("80-real;90-real")});
  shared_library("new/libk.so", {device_code("90-real")});
  report("diff old new").fails().explains("support-lost", "80-real").never("75-real|100-real");
}

TEST(DiffCommand, AKernelThatLosesItsBodyIsNamed) {
  const DeviceCode options{.source =
                               "__attribute__((global)) void hopper(int* p) {\n#ifdef "
                               "__CUDA_ARCH_FEAT_SM90_ALL\n*p = 1;\n#endif\n}"};
  shared_library("old/libk.so", {device_code("90a-real", options)});
  shared_library("new/libk.so", {device_code("90-real", options)});
  write("old.json", report("inspect old").output);
  for (const char* old : {"old", "old.json"})
    report(concat("diff ", old, " new --gpu H100")).explains("kernel-stub", "hopper");
}

TEST(DiffCommand, AnUnreadableReleaseIsNotCompared) {
  tool("diff " + device_code("80") + " gone.so").refuses("gone.so").never("lost");
}

TEST(DiffCommand, LosingPartOfALibraryWithSpecialisedCodeFails) {
  cuda_object("h", "90a-real");
  for (const char* name : {"a", "b", "c"}) cuda_object(name, "80-real;90-real");
  nvcc("old/_C.so", "-shared h.o a.o b.o c.o");
  for (const char* name : {"a", "b"}) cuda_object(name, "90-real");
  nvcc("new/_C.so", "-shared h.o a.o b.o c.o");
  tool("diff old new --gpu A100,H100").fails().mentions("A100");
  tool("diff old old --gpu A100,H100 --strict").passes();
}

}  // namespace
}  // namespace cudacompat::test
