// When code that does not fit a GPU is an error, and what is said of it.
#include <gtest/gtest.h>

#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

TEST(Gaps, SpecialisedCodeBesideGeneralCodeIsAWarning) {
  cuda_object("a", "75-real;80-real;90-real;100-real");
  cuda_object("b", "90a-real");
  cuda_object("c", "80-real;90-real;100-real");
  nvcc("libk.so", "-shared a.o b.o c.o");
  tool("check libk.so --gpu T4,A100,H100,B200").passes().mentions("warning");
  tool("check libk.so --gpu T4 --strict").fails();
}

TEST(Gaps, ASourceThatJustLacksTheGpuFails) {
  cuda_object("a", "75-real;80-real;90-real;100-real");
  nvcc("libforgot.so", "-shared a.o " + cuda_object("d", "80-real"));
  tool("check libforgot.so --gpu H100").fails().mentions("d_kernel");
}

TEST(Gaps, AWholeFileCanBeExcusedButNotAPackageInWhichNothingRuns) {
  cuda_library("pkg/libcore.so", gencode("80-real;90-real"));
  cuda_library("pkg/libextra.so", gencode("80-real"));
  tool("check pkg --gpu H100").fails().mentions("libextra");
  tool("check pkg --gpu H100 --allow-partial 'libextra*'").passes();
  tool("check pkg --gpu T4 --allow-partial '*'").fails();
}

TEST(Gaps, OfSeveralVariantsOneMustRun) {
  cuda_library("pkg/libops_cuda130.so", gencode("80-real;90-real"));
  cuda_library("pkg/libops_cuda124.so", gencode("70-real;80-real;90-real"), "12.4");
  cuda_library("pkg/_hopper.so", gencode("90a-real"));
  nvcc("pkg/csrc/k.ptx", "-ptx -arch=compute_103a k.cu");
  tool("check pkg --gpu V100,A100 --driver 550").passes();
  tool("check pkg --gpu B200 --driver 580").fails();
}

TEST(Gaps, AnOldBoardFailsOnlyIfItIsDeviceZero) {
  tool("check --archs 75 --toolkit 13.0",
       scripted("SCRIPTED_GPUS='Tesla V100:7.0;Tesla V100:7.0;T400:7.5'"))
      .fails()
      .mentions("V100");
  const std::string with_a_display = scripted("SCRIPTED_GPUS='NVIDIA H100:9.0;Quadro P400:6.1'");
  tool("check --archs 90 --toolkit 13.0", with_a_display).passes();
  tool("suggest --toolkit 13.0 --machine " + write("node.json", snapshot(with_a_display))).passes();
}

TEST(Gaps, PtxFailsEveryCommandOnADriverWithoutItsCompiler) {
  const std::string machine =
      " --machine " + quote(in_source("tests/data/stored/no-ptx-compiler.json"));
  cuda_library("old/libk.so", gencode("90-real"));
  cuda_library("new/libk.so", gencode("80-virtual"));
  tool("check old" + machine).passes();
  tool("check new" + machine).fails().never("That works");
  tool("diff old new" + machine).fails();
  cuda_library("libmixed.so", gencode("80-virtual") + cuda_object("b", "75-real"));
  tool("check libmixed.so --allow-partial b_kernel" + machine).fails();
}

TEST(Gaps, OneCauseInManyFilesIsOneFinding) {
  const std::string library = read_file(cuda_library("one.so", gencode("90-real")));
  for (int part = 1; part <= 30; ++part)
    write(concat("dist/libpart", part, ".so"), concat(library, part, '\n'));
  const Outcome result = tool("check dist --gpu T4,A100,L4,H100");
  EXPECT_LE(lines_of(result.fails().mentions("30").output).size(), 40U);
}

TEST(Gaps, AHealthyGpuIsNativeInTheTableWhateverTheOthersAre) {
  cuda_object("a", "80-real;90-real");
  cuda_object("b", "90-real");
  cuda_object("c", "100-real");
  cuda_object("d", "80-real;90-real");
  nvcc("lib/libcublas.so.13", "-shared a.o c.o -Xlinker -soname=libcublas.so.13");
  nvcc("libapp.so", "-shared d.o b.o -Xlinker --no-as-needed -Llib -l:libcublas.so.13");
  tool("check libapp.so --library-path lib --gpu A100,H100 --driver 580")
      .fails()
      .matches("\n +H100 [^\n]*native");
}

TEST(Gaps, NoFixDropsATargetThatTheFileHas) {
  cuda_object("a", "80-real;90-real");
  cuda_object("b", "90a-real");
  cuda_object("c", "100a-real");
  const Outcome result = tool("check --gpu T4 " + nvcc("libk.so", "-shared a.o b.o c.o")).fails();
  for (const std::string& fix : find_all(result.output, ".*CMAKE_CUDA_ARCHITECTURES=.*")) {
    result.expect(contains(fix, "90a"), "a whole new list to keep 90a");
  }
}

}  // namespace
}  // namespace cudacompat::test
