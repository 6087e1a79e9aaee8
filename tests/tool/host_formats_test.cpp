// Device code is found in every kind of host file.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(HostFormats, EachIsKnownByItsContent) {
  for (const auto& [kind, path] : every_host_format()) {
    SCOPED_TRACE(kind);
    const std::string renamed = copy(path, replace_all(path, split(path, "/").back(), "notes.txt"));
    report("inspect " + renamed)
        .has("files/*/images", {"sm_80=1", "sm_90=1", "compute_80=1"})
        .has("files/*/units/*/role", {"own"});
    check(renamed).covers({"notes.txt: native"});
    check(renamed + " --gpu T4").fails();
  }
}

TEST(HostFormats, ANameInAFixStaysTextWhenItIsPasted) {
  const std::string name = R"(it's $(echo a) `b` "c".o)";
  static_library("libdemo.a", {host_object({device_code("90-real")}, "good.o"),
                               host_object({device_code("80-real")}, name)});
  const std::string fix = check("libdemo.a").values("findings/0/fixes").back();
  const std::string word = find_all(fix, "--allow-partial (.*), or ALLOW_PARTIAL in CMake").at(0);
  EXPECT_EQ(must("printf %s " + word), name);
  check("libdemo.a --allow-partial " + quote(name)).has("verdict", {"pass"});
}

TEST(HostFormats, AnArchiveMemberWithAGapIsNamed) {
  const Texts members{host_object({device_code("90-real")}, "good.o"),
                      host_object({device_code("80-real")}, "a_long_name_for_old_code.o")};
  for (const char* flags : {"--format=gnu rcs", "--format=gnu rcsT", "--format=bsd rcs"}) {
    check(static_library(part("libdemo.a"), members, flags))
        .explains("partial-coverage", "a_long_name_for_old_code.o: step");
  }
}

TEST(HostFormats, ObjectsOfMingwWithLongNamesAndBigHeaders) {
  const std::string assembler = program("x86_64-w64-mingw32-as", "binutils-mingw-w64-x86-64");
  write("host.s", concat(".section .nv_fatbin,\"dr\"\n.incbin \"", device_code("90"), "\"\n"));
  for (const char* flag : {"", "-mbig-obj"}) {
    must(assembler + " host.s -o host.obj " + flag);
    report("inspect host.obj").has("files/*/units/*/role", {"own"});
  }
}

TEST(HostFormats, ALibraryWithoutASectionTable) {
  shared_library("libdemo.so", {device_code("90-real")});
  must(program("llvm-objcopy", "llvm") + " --strip-sections libdemo.so");
  check("libdemo.so").covers({"libdemo.so: native"});
}

TEST(HostFormats, SeparateDebugInformationHoldsNoCode) {
  must("objcopy --only-keep-debug " + shared_library("libdemo.so", {device_code("80-real")}));
  check("libdemo.so").finds({"no-device-code"});
}

TEST(HostFormats, OneGapAmongThousandsOfContainersIsFound) {
  const std::string good = read_file(device_code("80;90-real"));
  write("section", join(Texts(2000, good), "") + read_file(device_code("80-real")) +
                       std::string(40, '\0') + join(Texts(1000, good), ""));
  EXPECT_GT(fs::file_size("section"), 16U << 20);
  for (const auto& [name, severity] :
       {std::pair{"libdemo.so", "error"}, {"libcublas.so.13", "note"}}) {
    report("inspect " + shared_library(name, {"section"}))
        .has("files/*/images", {"sm_80=3001", "sm_90=3000", "compute_80=3000"});
    check(name).finds(severity, {"partial-coverage"});
  }
}

std::string compile_with_clang(const std::string& flags) {
  write("step.cu", kernel("step") + R"(
    struct dim3 { unsigned x, y, z; dim3(unsigned n = 1) : x(n), y(1), z(1) {} };
    extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void* = 0);
    extern "C" int __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0, void* = 0);
    extern "C" int cudaLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);)");
  const std::string root = quote(toolkit_root("12.4"));
  must(concat("PATH=", root, "/bin:$PATH ", program("clang++", "clang"), " --cuda-path=", root,
              " -c -nocudainc -nocudalib --cuda-gpu-arch=sm_80 step.cu ", flags));
  return "step.o";
}

TEST(ClangObjects, AreJudgedAsThoseOfNvcc) {
  check(compile_with_clang("--cuda-include-ptx=all") + " --gpu A100,H100,T4")
      .has("coverage/cc=7.5/result", {"none"})
      .has("coverage/cc=8.0/result", {"native"})
      .has("coverage/cc=9.0/result", {"jit"});
}

TEST(ClangObjects, HostBitcodeIsNotPassed) {
  check(compile_with_clang("-flto")).exits(77).finds({"not-judged"});
}

}  // namespace
}  // namespace cudacompat::test
