// Code is judged where it will run: another system, an environment, a root or an image.
#include <gtest/gtest.h>

#include "tests/support/archives.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(Places, ALibraryForAnotherSystemDoesNotPass) {
  cuda_library("libk.so", gencode("90-real"));
  EXPECT_NE(tool("check libk.so --gpu H100 --driver 580 --os windows").mentions("linux").status, 0);
}

TEST(Places, AnEnvironmentIsJudgedWithItsOwnLibrariesAndByPackage) {
  const std::string site = "env/lib/python3.12/site-packages/";
  const std::string sparse = site + "nvidia/cusparse/lib";
  cuda_library(sparse + "/libcusparse.so.12",
               gencode("90-real") + "-Xlinker -soname=libcusparse.so.12");
  cuda_library(site + "demo/_C.so",
               gencode("90-real") + "-Xlinker --no-as-needed -l:libcusparse.so.12 -L" + sparse);
  write("env/pyvenv.cfg", "version = 3.12.3\n");
  write(site + "demo-1.2.dist-info/METADATA", "Metadata-Version: 2.1\nName: demo\nVersion: 1.2\n");
  write(site + "demo-1.2.dist-info/RECORD", "demo/_C.so,,\n");
  report("inspect env").passes().never("\"/usr/");
  tool("check env --gpu A100").fails().mentions("demo.1\\.2");
}

TEST(Places, AWheelForAnotherProcessorDoesNotPass) {
  shared_library("files/demo/_C.so", {device_code("87-real;90-real")});
  write("files/demo-1.dist-info/RECORD", "demo/_C.so,,\n");
  pack("demo.whl", "files");
  for (const char* gpu : {"GH200", "8.7"})
    report(concat("check demo.whl --gpu ", gpu)).finds({"wrong-platform"});
}

TEST(Places, NothingOutsideARootIsRead) {
  cuda_library("root/opt/lib/libk.so", gencode("90-real"));
  must("mkdir -p root/usr/local root/app && ln -s /usr/local/cuda root/opt/cuda");
  tool("check root --root root --gpu H100 --driver 580").passes().never("libcublas");
  stand_in("other/libcublas.so.13", "libcublas.so.13", "void cublasCreate_v2() {}");
  write("main.c", "void cublasCreate_v2(void); int main(void) { cublasCreate_v2(); }");
  must("gcc main.c other/libcublas.so.13 -o root/app/main");
  tool("check root --root root --gpu H100 --driver 580").fails().mentions("libcublas\\.so\\.13");
}

// The layer `app` has a program that needs the library of the layer `fitting`.
struct ContainerImages : testing::Test {
  void SetUp() override {
    cuda_library("fitting/opt/lib/libk.so", gencode("90-real") + "-Xlinker -soname=libk.so");
    write("main.c", "void go(float*); int main(void) { go(0); }");
    must("gcc main.c fitting/opt/lib/libk.so -o " + prepare("app/app/main"));
  }
};

TEST_F(ContainerImages, AnUpperLayerReplacesALibrary) {
  cuda_library("old/opt/lib/libk.so", gencode("80-real") + "-Xlinker -soname=libk.so");
  container_image("image.tar", {"LD_LIBRARY_PATH=/opt/lib"}, {"old", "fitting", "app"});
  tool("check image.tar --gpu H100 --driver 580").passes();
  tool("check - --gpu H100 --driver 580 <image.tar").passes();
}

TEST_F(ContainerImages, AnUpperLayerDeletesALibrary) {
  write("gone/opt/lib/.wh.libk.so", "");
  container_image("image.tar", {"LD_LIBRARY_PATH=/opt/lib"}, {"fitting", "gone", "app"});
  tool("check image.tar --gpu H100 --driver 580").fails();
}

TEST_F(ContainerImages, AnOpaqueFolderHidesTheLayersBelow) {
  write("opaque/opt/lib/.wh..wh..opq", "");
  container_image("image.tar", {"LD_LIBRARY_PATH=/opt/lib"}, {"fitting", "opaque", "app"});
  check("image.tar").finds("error", {"dependency-not-found"});
  container_image("image.tar", {"LD_LIBRARY_PATH=/opt/lib"}, {"opaque", "fitting", "app"});
  check("image.tar").passes();
}

TEST_F(ContainerImages, ALibraryCountsOnlyOnTheImagesOwnSearchPath) {
  container_image("image.tar", {"A=1"}, {"fitting", "app"});
  check("image.tar", "LD_LIBRARY_PATH=$PWD/fitting/opt/lib")
      .fails()
      .explains("dependency-not-found", "add /opt/lib to");
  write("configured/etc/ld.so.conf", "include ld.so.conf.d/*.conf\n");
  write("configured/etc/ld.so.conf.d/k.conf", "/opt/lib # ours\n");
  check(container_image("image.tar", {"A=1"}, {"fitting", "configured", "app"})).passes();
}

TEST_F(ContainerImages, ALinkLeadsNowhereOutsideTheImage) {
  fs::create_symlink(fs::absolute("fitting/opt/lib/libk.so"), prepare("link/usr/lib/libk.so"));
  check(container_image("image.tar", {"A=1"}, {"link", "app"}))
      .fails()
      .mentions("libk.so was not found");
}

TEST_F(ContainerImages, ALayerMayStopAtTheEndOfItsLastFileButNotInsideIt) {
  write("config.json", R"({"architecture": "amd64"})");
  write("manifest.json", R"([{"Config": "config.json", "Layers": ["layer.tar"]}])");
  const auto size = 512 + fs::file_size("fitting/opt/lib/libk.so");
  for (const auto& [length, status] : {std::pair{size, 0}, {size / 2, 2}}) {
    must(concat(
        "mkdir -p image && cp *.json image && tar -C fitting/opt/lib -cf - libk.so | head -c ",
        length, " >image/layer.tar"));
    check("image").exits(status);
  }
}

TEST_F(ContainerImages, AForwardCompatibilityDriverServesOnlyDataCentreBoards) {
  stand_in("compat/usr/local/cuda/compat/libcuda.so.580.65.06", "libcuda.so.1", "int stand_in;");
  container_image("image.tar", {"LD_LIBRARY_PATH=/opt/lib:/usr/local/cuda/compat"},
                  {"fitting", "compat", "app"});
  tool("check image.tar --gpu H100 --driver 535").passes();
  tool("check image.tar --gpu 'rtx 4090' --driver 535").fails();
}

TEST_F(ContainerImages, OneThatRequiresANewerCudaFailsAlthoughItsCodeWouldRun) {
  cuda_library("root/app/libext.so", "-arch=sm_89", "12.9");
  const std::string requirement =
      "NVIDIA_REQUIRE_CUDA=cuda>=12.9 brand=tesla,driver>=535,driver<536 "
      "brand=tesla,driver>=550,driver<551";
  legacy_container_image("image.tar", {requirement}, "root");
  tool("check image.tar --gpu 'rtx 4090' --driver 550.144.03")
      .fails()
      .mentions("NVIDIA_REQUIRE_CUDA|cuda>=");
  tool("check image.tar --gpu 'rtx 4090' --driver 575.57.08").passes();
}

}  // namespace
}  // namespace cudacompat::test
