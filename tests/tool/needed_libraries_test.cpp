// NVIDIA's libraries that a program needs: missing, mixed, or unfit for the machine.
#include <gtest/gtest.h>

#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(NeededLibraries, ARuntimeOfAnotherMajorVersionDoesNotServe) {
  cuda_library("libext.so", "-cudart shared -arch=sm_90", "13.2");
  copy_runtime("12.9", "env12");
  copy_runtime("13.2", "env13");
  // This machine may have CUDA 13 where the loader looks by itself.
  must("touch empty && mkdir none");
  const std::string bare =
      with_mounts("mount --bind empty /etc/ld.so.cache && mount --bind none /usr/local/lib");
  must(bare + "LD_LIBRARY_PATH=env12 ldd ./libext.so | grep 'libcudart.so.13 => not found'");
  tool("check libext.so", bare + "LD_LIBRARY_PATH=$DRIVER:$PWD/env12")
      .fails()
      .mentions("libcudart\\.so\\.13");
  tool("check libext.so", bare + "LD_LIBRARY_PATH=$DRIVER:$PWD/env13").passes();
}

// The plug-in's look-up lands in the program's runtime, where that call has other arguments.
TEST(NeededLibraries, TwoMajorRuntimesInOneProcessAreReported) {
  write("k.cu", launching_source() + R"(
    #include <dlfcn.h>
    extern "C" const char* owner() {
      Dl_info found;
      dladdr(dlsym(RTLD_DEFAULT, "cudaMemcpyBatchAsync"), &found);
      return found.dli_fname;
    })");
  write("main.cu", R"(
    #include <stdio.h>
    extern "C" const char* owner();
    __global__ void own(int* p) { *p = 1; }
    int main() { puts(owner()); })");
  copy_runtime("12.9", "rt");
  copy_runtime("13.2", "rt");
  cuda_library("a/libplug.so", "-cudart shared -arch=sm_90", "12.9");
  cuda_library("b/libplug.so", "-cudart shared -arch=sm_90", "13.2");
  nvcc("app", "-cudart shared -arch=sm_90 main.cu -Lb -lplug", "13.2");
  must("LD_LIBRARY_PATH=rt:a ./app | grep libcudart.so.13");
  const std::string plugins_in = "SCRIPTED_CUDA=13020 LD_LIBRARY_PATH=$DRIVER:$PWD/rt:$PWD/";
  tool("check app", plugins_in + "a")
      .gives_a_verdict()
      .mentions("toolkit-mixed|libcudart\\.so\\.12");
  tool("check app", plugins_in + "b").passes().never("toolkit-mixed");
}

// Like the real one: a front with no kernels, which opens its parts by name.
void make_cudnn(const std::string& folder, const std::string& version, int number, int arch) {
  stand_in(concat(folder, "/libcudnn.so.", version), "libcudnn.so.9",
           concat("#include <dlfcn.h>\nlong cudnnGetVersion() { return ", number, "; }\n",
                  "void cudnnCreate() { dlopen(\"libcudnn_ops.so.9\", 2); }"),
           "'-Wl,-rpath,$ORIGIN'");
  cuda_library(concat(folder, "/libcudnn_ops.so.", version),
               concat("-arch=sm_", arch, " -Xlinker -soname=libcudnn_ops.so.9"), "12.9");
  fs::create_symlink("libcudnn_ops.so." + version, folder + "/libcudnn_ops.so.9");
}

TEST(NeededLibraries, APartOfCudnnThatDroppedTheGpuFails) {
  make_cudnn("new", "9.14.0", 91400, 75);
  make_cudnn("old", "9.10.2", 91002, 61);
  cuda_library("libext.so", "-arch=sm_61 -Lnew -l:libcudnn.so.9 " + object_calling({"cudnnCreate"}),
               "12.9");
  tool("check libext.so --library-path new --gpu 'gtx 1080' --driver 575")
      .fails()
      .mentions("cudnn");
  tool("check libext.so --library-path old --gpu 'gtx 1080' --driver 575").passes();
}

TEST(NeededLibraries, AProgramThatCompilesAllItsKernelsIsJudgedByItsNvrtc) {
  stand_in("rtc/libnvrtc.so.13.0.88", "libnvrtc.so.13",
           "void nvrtcCompileProgram() {} void nvrtcGetCUBIN() {}");
  must("gcc -shared -o libjit.so " + object_calling({"nvrtcCompileProgram", "nvrtcGetCUBIN"}) +
       " -Lrtc -l:libnvrtc.so.13");
  const std::string files = "libjit.so --library-path rtc ";
  check(files).passes().finds({}).covers({"libjit.so: jit"});
  check(files + "--driver 575").diagnoses(1, "nvrtc-mismatch", {"install driver 580"});
  check(files + "--gpu V100").diagnoses(1, "nvrtc-mismatch", {"no target"});
}

TEST(NeededLibraries, PtxFromAnNvrtcThatIsNewerThanTheDriverIsReported) {
  stand_in("rtc/libnvrtc.so.12.9.86", "libnvrtc.so.12", R"(
    int nvrtcVersion(int* major, int* minor) { *major = 12; *minor = 9; return 0; }
    void nvrtcCompileProgram() {} void nvrtcGetPTX() {} void nvrtcGetCUBIN() {})");
  cuda_library("libext.so",
               "-arch=sm_80 -Lrtc -l:libnvrtc.so.12 " +
                   object_calling({"nvrtcCompileProgram", "nvrtcGetPTX"}),
               "12.9");
  tool("check libext.so --library-path rtc --gpu A100 --driver 535")
      .gives_a_verdict()
      .mentions("nvrtc")
      .mentions("PTX");
  tool("check libext.so --library-path rtc --gpu A100 --driver 575.57.08")
      .passes()
      .never("warning.*nvrtc");
}

}  // namespace
}  // namespace cudacompat::test
