// What nvcc's link steps add to a program, with and without relocatable code.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Linking : testing::Test {
  void SetUp() override {
    write("main.cu", "__global__ void first() {}\nint main() { first<<<1, 1>>>(); }");
    write("other.cu",
          "namespace demo { template <int> __global__ void second() {} }\n"
          "void other() { demo::second<2><<<1, 1>>>(); }");
    write("parent.cu",
          "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }");
  }

  // Each returns the object's path and a space.
  static std::string object(const std::string& source, const std::string& archs,
                            const std::string& flags = "") {
    return nvcc(source + ".o", concat("-c -Xcompiler=-fPIC", gencode(archs), flags, ' ', source)) +
           ' ';
  }
  static std::string relocatable(const std::string& source, const std::string& archs) {
    return object(source, archs, "-rdc=true");
  }
};

TEST_F(Linking, TheEmptyLinkStepIsNotCoverage) {
  check(nvcc("program", object("main.cu", "80-real") + gencode("90-real")))
      .fails()
      .covers({"program: none"});
}

TEST_F(Linking, TheEmptyLinkStepIsNotAGapEvenWhenStripped) {
  must("strip " + nvcc("program", object("main.cu", "90-real")));
  check("program").passes().finds({});
  check("program --driver 575.57.08").finds({"driver-too-old"});
}

TEST_F(Linking, AProgramLinkedByTheHostCompilerLeavesTheToolkitOpen) {
  const std::string root = quote(toolkit_root());
  must(concat("g++ ", object("main.cu", "90-real"), "-L", root, "/lib -L", root,
              "/lib64 -lcudart_static -o program"));
  check("program").passes().says("at least CUDA 13.0");
  check("program --toolkit 14.0").finds({"driver-too-old"});
}

TEST_F(Linking, AGapInOneObjectIsNamedAndCanBeAllowed) {
  nvcc("program", object("main.cu", "90-real") + object("other.cu", "80-real"));
  check("program", "CUDA_MODULE_LOADING=EAGER")
      .fails()
      .covers({"program: partial"})
      .explains("partial-coverage", "other.cu: demo::second");
  for (const char* glob : {"other.cu", "*second*", "program"}) {
    check("program --allow-partial " + quote(glob)).passes();
  }
  check("program --allow-partial main.cu").fails();
}

TEST_F(Linking, ASharedLibraryCounts) {
  nvcc("libother.so", "-shared " + object("other.cu", "80-real;86-real"));
  nvcc("program", object("main.cu", "90-real") + "-L. -Xlinker --no-as-needed,-rpath,$PWD -lother");
  check("program").fails().covers({"libother.so: none", "program: native"});
}

TEST_F(Linking, RelocatableContainersAreJudgedOneByOne) {
  nvcc("program",
       relocatable("main.cu", "80") + relocatable("other.cu", "80-real") + gencode("80"));
  check("program")
      .fails()
      .covers({"program: partial"})
      .explains("partial-coverage", "other.cu: demo::second");
}

TEST_F(Linking, ALinkedCubinDoesNotCoverAnObjectThatLackedItsArchitecture) {
  nvcc("program",
       relocatable("main.cu", "80") + relocatable("other.cu", "80-real") + gencode("90"));
  check("program").covers({"program: partial"});
}

TEST_F(Linking, TheLinkStepIsFoundWhicheverLinkerStoredItsAddress) {
  program("ld.lld", "lld");
  for (const char* linker : {"bfd", "lld"}) {
    nvcc("program",
         relocatable("main.cu", "80") + gencode("90-real") + "-Xcompiler=-fuse-ld=" + linker);
    check("program").covers({"program: native"});
    check("program --gpu 12.0").covers({"program: jit"});
  }
}

TEST_F(Linking, ACubinMadeByLtoComesFromTheNearestIr) {
  nvcc("main.o",
       "-dc -gencode=arch=compute_80,code=lto_80 -gencode=arch=compute_90,code=lto_90 main.cu",
       "12.9");
  nvcc("program", "-dlto main.o" + gencode("80-real;90-real"), "12.9");
  check("program --gpu A100,H100").has("coverage/*/cuda_arch", {"800", "900"});
}

TEST_F(Linking, ADeviceLinkObjectInAStaticLibraryIsNoGap) {
  nvcc("link.o", "-dlink " + relocatable("main.cu", "80") + gencode("80"));
  check(static_library("libdemo.a", {"main.cu.o", "link.o"})).covers({"libdemo.a: jit"});
}

TEST_F(Linking, AKernelThatSynchronizesOnTheDeviceFailsFromHopperOn) {
  write("k.cu",
        "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); "
        "cudaDeviceSynchronize(); }\n");
  cuda_library("libk.so", "-w -rdc=true -arch=sm_80 -DCUDA_FORCE_CDP1_IF_SUPPORTED", "12.9");
  check("libk.so").fails().explains("load-failed", "225");
  check("libk.so --gpu A100").passes();
}

TEST_F(Linking, TheDeviceRuntimeDoesNotTurnNoneIntoPartial) {
  nvcc("libdemo.so", "-shared " + relocatable("other.cu", "80-real") +
                         relocatable("parent.cu", "80-real") + gencode("80-real"));
  EXPECT_NE(report("inspect libdemo.so").value("files/0/images/sm_90"), "0");
  check("libdemo.so").covers({"libdemo.so: none"});
}

}  // namespace
}  // namespace cudacompat::test
