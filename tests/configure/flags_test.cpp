// What the configure makes of CMake's raw properties and of a compiler's output.
#include <gmock/gmock.h>

#include "matrix/model/text.hpp"
#include "probe/cmake/request/flag_kinds.hpp"
#include "probe/cmake/request/generator_expression.hpp"
#include "probe/cmake/request/record.hpp"
#include "probe/launch/probe_output.hpp"
#include "probe/toolkit/dry_run.hpp"

namespace cudacompat {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string evaluated(std::string_view text, bool linking = false) {
  const Evaluated result = evaluate(text, {"NVIDIA", linking});
  return join(result.items, " ") + std::string(result.undecided.size(), '?');
}

ProcessResult printed(std::string output, std::string errors = "") {
  return {ProcessResult::End::exited, 0, std::move(output), std::move(errors)};
}

TEST(GeneratorExpression, TheLanguageDecides) {
  EXPECT_EQ(evaluated("a;$<$<COMPILE_LANGUAGE:CXX,CUDA>:-gencode;arch=x,code=y>"),
            "a -gencode arch=x,code=y");
  EXPECT_EQ(evaluated("$<$<COMPILE_LANGUAGE:CXX>:-arch=x>"), "");
  EXPECT_EQ(
      evaluated("$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:a>$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:b>"),
      "b");
  EXPECT_EQ(evaluated("$<$<NOT:$<COMPILE_LANGUAGE:C>>:$<BUILD_INTERFACE:a>$<INSTALL_INTERFACE:b>>"),
            "a");
  EXPECT_EQ(evaluated("$<LINK_ONLY:a>"), "");
  EXPECT_EQ(evaluated("$<LINK_ONLY:a>", true), "a");
}

TEST(GeneratorExpression, AnythingElseIsLeftUndecidedUnlessItCannotMatter) {
  EXPECT_EQ(evaluated("a;$<$<CONFIG:Debug>:b>"), "a?");
  EXPECT_EQ(evaluated("$<$<COMPILE_LANGUAGE:CUDA>:a;$<TARGET_PROPERTY:t,P>>"), "a?");
  EXPECT_EQ(evaluated("$<$<AND:$<CONFIG:Debug>,$<COMPILE_LANGUAGE:CXX>>:b>"), "");
  EXPECT_EQ(evaluated("$<$<unclosed"), "?");
  EXPECT_FALSE(may_change_images("$<$<CONFIG:Release>:-march=native>"));
  EXPECT_TRUE(may_change_images("$<$<CONFIG:Release>:-arch=native>"));
}

TEST(FlagKinds, AValueStaysWithItsFlag) {
  const FlagKinds kinds =
      sort_by_kind({"-O3", "-gencode", "arch=a,code=b", "-ccbin", "g++", "-Xptxas", "-arch=x",
                    "-include", "own.h", "-Werror", "-rdc=true", "-arch=sm_80"});
  EXPECT_THAT(kinds.arch, ElementsAre("-gencode", "arch=a,code=b", "-arch=sm_80"));
  EXPECT_THAT(kinds.relevant, ElementsAre("-ccbin", "g++", "-Xfatbin=-compress-all"));
  EXPECT_THAT(kinds.other, ElementsAre("-O3", "-Xptxas", "-arch=x"));
}

TEST(DryRun, ReadsOldAndNewFatbinaryArguments) {
  const DryRun dry_run = read_dry_run(printed(
      "",
      "#$ INCLUDES=\"-I/a b/include\"\n#$ \"/my gcc/gcc\" -E -D__CUDACC__ x.cu\n"
      "#$ fatbinary \"--image=profile=sm_35,file=a\" \"--image3=kind=ptx,sm=90a,file=b\"\n"));
  EXPECT_EQ(join(dry_run.images, " "), "sm_35 compute_90a");
  EXPECT_EQ(dry_run.host_compiler, "/my gcc/gcc");
  EXPECT_THAT(dry_run.include_folders, ElementsAre("/a b/include"));
}

TEST(Records, AnyTextSurvives) {
  std::string text = "x=y;z]]";
  for (int byte = 0; byte < 256; ++byte) text += static_cast<char>(byte);
  const auto records =
      parse_records(concat("mark\n\x1e", "markkind\x1f", "marka=", text, "\x1f", "marka="));
  ASSERT_EQ(records.size(), 1U);
  EXPECT_EQ(records[0].kind, "kind");
  EXPECT_THAT(records[0].all("a"), ElementsAre(text, ""));
}

TEST(ProbeOutput, AProbeThatEndsSilentlyHasNotPassed) {
  EXPECT_THAT(read_probe_output(printed("driver 13020\nstart 0\n")).kernel.failure,
              HasSubstr("ended early"));
  const ProbeOutput whole =
      read_probe_output(printed("driver 13020\nstart 0\nlaunch 0 0 900 1\ndone\n"));
  EXPECT_THAT(whole.kernel.failure, IsEmpty());
  EXPECT_EQ(whole.kernel.launches.at(0).cuda_arch, 900);
}

}  // namespace
}  // namespace cudacompat
