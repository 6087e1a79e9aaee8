// `cudacompat check` with a list, as a script sees it.
#include <gtest/gtest.h>

#include <map>

#include "tests/support/background.hpp"
#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

TEST(CheckList, JsonHasTheFixedKeys) {
  check("--archs '75;80;86;89' --toolkit 13.2")
      .fails()
      .has("schema", {"1"})
      .has("verdict", {"fail"})
      .finds("error", {"ptx-too-new"})
      .has("coverage/0/cc", {"9.0"})
      .has("coverage/0/result", {"none"})
      .has("coverage/0/image", {"null"})
      .has("coverage/0/min_driver", {"595.45.04"});
}

TEST(CheckList, StrictMakesAWarningFail) {
  check("--archs 80 --toolkit 13.0").passes();
  check("--archs 80 --toolkit 13.0 --strict").fails();
}

TEST(CheckList, EveryGpuOfThisMachineIsJudged) {
  report("check --archs 90 --toolkit 13.0", scripted("SCRIPTED_GPUS='H100:9.0;A10:8.6'"))
      .fails()
      .has("coverage/*/result", {"native", "none"});
}

TEST(CheckList, TheJitVariablesCount) {
  report("check --archs 80 --toolkit 13.0", scripted("CUDA_DISABLE_PTX_JIT=1"))
      .finds("error", {"jit-disabled"})
      .has("findings/0/fixes/0", {"unset CUDA_DISABLE_PTX_JIT"});
}

TEST(CheckList, NoGpuIsASkipUnlessOneIsRequired) {
  const std::string hidden = scripted("CUDA_VISIBLE_DEVICES=");
  tool("check --archs 90 --toolkit 13.0", hidden).exits(77);
  tool("check --archs 90 --toolkit 13.0 --require-gpu", hidden).fails();
}

TEST(CheckList, AGpuIsRequiredEvenBesideNamedOnes) {
  need_no_real_gpu();
  tool("check --archs 90 --toolkit 13.0 --gpu H100 --require-gpu").fails().mentions("no-gpu");
}

TEST(CheckList, WithoutAnyToolkitTheOldestPossibleStandsIn) {
  const std::string bare = "CUDACXX= PATH=" + quote(in_build("bin"));
  report("check --archs 90a --gpu H100", bare).has("verdict", {"pass"}).says("at least CUDA 12.0");
  check("--archs 90", bare).finds("warning", {"not-judged"});
}

TEST(TypedValues, BadUsageNamesTheValueAndTheAcceptedForms) {
  const std::string list = "check --toolkit 13.0 --gpu H100 --archs ";
  for (const auto& [arguments, patterns] : std::map<std::string, Texts>{
           {list + "sm-86", {"'sm-86'", "86-real"}},
           {list + "''", {"80;90"}},
           {list + "90 --driver new", {"'new'", "550.54.14"}},
           {list + "90 --format xml", {"'xml'", "markdown"}},
           {"check --archs 90 --toolkit 12", {"'12'", "12.4"}},
           {"check --archs 90 --nvcc $PWD/gone", {"gone"}},
           {"chekc", {"did you mean check"}},
           {"check", {"--archs"}},
       }) {
    const Outcome refusal = tool(arguments);
    refusal.expect(refusal.output.empty() && lines_of(refusal.errors).size() == 1, "one line");
    for (const std::string& pattern : patterns) refusal.refuses(pattern);
  }
}

TEST(TypedValues, ASlipIsNotMisread) {
  tool("check --toolkit 13.0 --archs 80 --gpu H100 --driver 5350").exits(2);
  tool("check --toolkit 13.0 --archs 80 --gpu 12")
      .never(R"(\b1\.2\b.*(NO|cannot)|cannot.*\b1\.2\b)");
}

TEST(TypedValues, GpusAreKnownAsPeopleNameThem) {
  for (const char* gpu : {"RTX4090D", "GRID A100D-80C", "aws:ml.g5.xlarge"}) {
    tool("check --toolkit 13.0 --archs 80 --gpu " + quote(gpu)).passes();
  }
}

TEST(TypedValues, ListsAreReadAsTheirOwnToolsReadThem) {
  tool("check --toolkit 13.0 --archs=-arch=compute_90a --gpu B200").passes();
  tool("check --toolkit 13.0 --archs Ampere+PTX --gpu H100").passes();
}

TEST(Manners, ColourOnlyOnATerminalAndNeverUnderNoColor) {
  const std::string failing = "check --archs 80-real --toolkit 13.0 --gpu H100 --driver 580.178.04";
  const Terminal terminal;
  tool(failing + " >" + terminal.path()).expect(contains(terminal.take_text(), "\x1b["), "colour");
  tool(failing + " >" + terminal.path(), "NO_COLOR=1")
      .expect(!contains(terminal.take_text(), "\x1b["), "no colour");
  tool(failing).never("\x1b");
}

TEST(Manners, VersionAndHelpWithExamples) {
  tool("--version").matches("^cudacompat [0-9]+\\.[0-9]+\\.[0-9]+\n$");
  for (const std::string& command : split("doctor check inspect suggest diff explain", " ")) {
    tool("--help").says(command);
    tool(command + " --help").says("  cudacompat " + command);
  }
}

}  // namespace
}  // namespace cudacompat::test
