// Cubins, PTX and containers: bare, held as arrays, or empty.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(BareImages, ACubinGivesItsTargetAndToolkit) {
  for (const auto& [version, archs] : {std::pair{"12.4", "52 90a"},
                                       {"12.9", "90 100 100a 120f"},
                                       {"13.2", "75 90 90a 100a 100f"}}) {
    for (const std::string& arch : split(archs, " ")) {
      report("inspect " + device_code(arch + "-real", {.kind = "cubin", .toolkit = version}))
          .has("files/*/images", {"sm_" + arch + "=1"})
          .has("files/*/toolkit", {version});
    }
  }
}

TEST(BareImages, PtxIsFoundInAFolderBehindALongComment) {
  const std::string ptx = read_file(device_code("90a-virtual", {.kind = "ptx", .toolkit = "13.2"}));
  write("dist/kernel", join(Texts(500, "/* licence */\n"), "") + ptx);
  write("dist/other.c", join(Texts(500, "// licence\n"), "") + "int main() {}");
  report("inspect dist").has("files/*/images", {"compute_90a=1"});
  check("dist").finds({"ptx-too-new"});
}

TEST(BareImages, FamilyPtxThatWasPackedAsClangDoesStaysInItsFamily) {
  const std::string ptx = device_code("100f-virtual", {.kind = "ptx", .toolkit = "12.9"});
  for (const char* compress : {"true", "false"}) {
    must(concat(toolkit_program("fatbinary", "12.9"), " -64 --compress=", compress,
                " --create k.fatbin --image=profile=compute_100f,file=", ptx));
    report("inspect k.fatbin").has("files/*/images", {"compute_100f=1"});
    check("k.fatbin --gpu 10.3").covers({"k.fatbin: jit"});
    check("k.fatbin --gpu 12.0").covers({"k.fatbin: none"});
  }
}

TEST(BareImages, ZstdNeedsANewerDriverThanLz4) {
  const auto packed_for = [](const std::string& mode) {
    return device_code(
        "90-real", {.flags = "-Xfatbin=-compress-all --compress-mode=" + mode, .toolkit = "12.9"});
  };
  check(packed_for("speed") + " --driver 535.54.03").finds({});
  check(packed_for("size") + " --driver 535.54.03").finds({"compression-too-new"});
}

TEST(BareImages, LtoIrAloneCannotBeJudgedUntilItIsLinked) {
  const std::string ir = device_code(
      "", {.flags = "-rdc=true -gencode=arch=compute_90,code=lto_90", .toolkit = "12.9"});
  check(host_object({ir})).exits(77);
  check(host_object({ir}) + " --gpu T4").fails();
  check(shared_library("libdemo.so", {ir, device_code("90-real")})).finds({});
}

std::string as_array(const std::string& archs) {
  return host_object({device_code(archs)}, "array.o", {.section = ".rodata"});
}

TEST(Arrays, AreFoundInAnySectionOfConstants) {
  for (const char* section : {".rodata", ".ldata"}) {
    check(shared_library("libdemo.so", {device_code("80-real")}, {.section = section}))
        .covers({"libdemo.so: none"});
  }
}

TEST(Arrays, AnEmptyContainerInTheSectionDoesNotStopTheSearch) {
  const std::string empty = device_code("75-real", {.source = ""});
  check(shared_library("libdemo.so", {empty}, {.needs = as_array("90-real")}))
      .covers({"libdemo.so: native"});
}

TEST(Arrays, OneThatFitsDoesNotCoverTheUsualContainers) {
  shared_library("libdemo.so", {device_code("80-real")}, {.needs = as_array("90-real")});
  report("inspect libdemo.so").has("files/*/images", {"sm_80=1", "sm_90=1"});
  check("libdemo.so").fails().covers({"libdemo.so: partial"});
}

TEST(Arrays, AFatbinBesideTheUsualSectionIsJudgedByDefault) {
  cuda_library("libk.so", gencode("80-real;90-real") + array_object(device_code("80-real")));
  tool("check libk.so --gpu H100").fails();
  tool("check libk.so --gpu A100").passes();
}

TEST(Arrays, PtxTextThatIsNewerThanTheDriverIsReported) {
  const std::string ptx = device_code("75-virtual", {.kind = "ptx", .toolkit = "12.9"});
  cuda_library("libext.so", "-arch=sm_89 " + array_object(ptx), "12.9");
  must(R"(strings libext.so | grep '^\.version 8\.8')");
  tool("check libext.so --gpu 'rtx 4070' --driver 550.54.14")
      .gives_a_verdict()
      .mentions("ptx-too-new|PTX.*8\\.8");
  tool("check libext.so --gpu 'rtx 4070' --driver 575.57.08").passes().never("ptx-too-new");
}

TEST(Emptiness, EmptyContainersAreNeitherGapsNorCode) {
  for (const char* flags : {"", "-G", "-rdc=true", "-Xfatbin=-compress-all"}) {
    const std::string empty =
        device_code("80-real;100", {.flags = flags, .source = "int host() { return 1; }"});
    check(empty).finds({"no-device-code"});
    check(host_object({empty, device_code("90-real")})).finds({});
  }
}

TEST(Emptiness, AVariableAloneIsCode) {
  for (const char* archs : {"80-real", "100-virtual"}) {
    check(device_code(archs, {.source = "__attribute__((device)) int counter;"}))
        .finds({"arch-not-covered"});
  }
}

TEST(Emptiness, APickedImageThatIsEmptyIsAWarning) {
  const std::string source = "#if __CUDA_ARCH__ < 900\n" + kernel("only_old") + "#endif";
  const std::string fatbin = device_code("80-real;90-real", {.source = source});
  check(fatbin).passes().explains("empty-image", "only_old");
  check(fatbin + " --strict").fails();
  check(fatbin + " --gpu A100").finds({});
}

TEST(Emptiness, AKernelThatOnlyTrapsWithoutItsSpecificTargetIsReported) {
  write("k.cu", R"(#include <stdio.h>
    __global__ void multiply(float* p) {
    #ifdef __CUDA_ARCH_FEAT_SM120_ALL
      p[threadIdx.x] *= p[0];
    #else
      printf("wrong target for this instruction\n"); __trap();
    #endif
    }
    __global__ void fill(float* p) { p[threadIdx.x] = 1; })");
  cuda_library("libext.so", "-arch=sm_120", "12.9");
  cuda_library("libtwin.so", gencode("120a-real"), "12.9");
  tool("check libext.so --gpu 'rtx 5090' --driver 580")
      .gives_a_verdict()
      .mentions("trap|120a|empty-image");
  tool("check libtwin.so --gpu 'rtx 5090' --driver 580").passes().never("trap|empty-image");
}

TEST(Emptiness, NoDeviceCodeIsSaidOnceAndOnlyIfNoFileHasAny) {
  shared_library("liba.so", {});
  shared_library("libb.so", {});
  check("liba.so libb.so").diagnoses(1, "no-device-code");
  check("liba.so libb.so " + device_code("90-real")).finds({});
  tool("check liba.so libb.so", "CUDA_VISIBLE_DEVICES=").fails();
}

// One object of 20 MB under 110 names, in a thin library.
TEST(CodeSize, ALinkThatWouldPassTwoGibibytesIsReported) {
  write("k.cu", R"(
    static __device__ char table[2000000] = {1};
    static __global__ void look(char* p) { *p = table[*p]; }
    __attribute__((used)) static void go(char* p) { look<<<1, 1>>>(p); })");
  const std::string archs = replace_all("50;52;60;61;70;75;80;86;89;90;", ";", "-real;");
  nvcc("k.o", "-c -Xcompiler -fPIC k.cu" + gencode(archs), "12.4");
  for (int copy = 1; copy <= 110; ++copy) fs::create_hard_link("k.o", concat("part", copy, ".o"));
  must("ar rcT libbig.a part*.o && ar rcT libsmall.a part1.o part2.o");
  tool("check libbig.a --gpu 'rtx 4090' --driver 550")
      .gives_a_verdict()
      .mentions("2 ?Gi?B|relocation|too (large|big)");
  tool("check libsmall.a --gpu 'rtx 4090' --driver 550")
      .passes()
      .never("relocation|too (large|big)");
}

}  // namespace
}  // namespace cudacompat::test
