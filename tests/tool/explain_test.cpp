// `explain`, for error numbers and names.
#include <gtest/gtest.h>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

Outcome explain(const std::string& arguments) {
  return tool("explain " + arguments).passes().is_quiet();
}

TEST(ExplainCommand, ANumberWithSeveralCauses) {
  const Outcome causes = report("explain 35");
  for (const std::string& code : Texts{"no-gpu", "no-driver", "driver-too-old", "stub-driver"}) {
    causes.has("findings/code=" + code + "/code", {code});
  }
}

TEST(ExplainCommand, NamesInAnyCase) {
  for (const std::string& name :
       Texts{"cudaErrorNoKernelImageForDevice", "CUDA_ERROR_NO_BINARY_FOR_GPU"}) {
    explain(name).says("Error 209 ");
    explain(lowercase(name)).says("was 48");
  }
}

TEST(ExplainCommand, TheNumbersOfBeforeCuda101) {
  explain("63").says("cudaErrorOperatingSystem, which is now 304");
  explain("63 --toolkit 10.0").says("[gl-interop]");
  explain("34 --toolkit 10.0").never("Stub");
  explain("34 --toolkit 10.1").never("NotReady");
  explain("34").matches("StubLibrary.*NotReady");
  explain("999 --toolkit 9.2").says("CUDA_ERROR_UNKNOWN");
}

TEST(ExplainCommand, EachCodeOfTheManualHasItsMeaningAndAFix) {
  const std::string manual = read_file(in_source("docs/troubleshooting.md"));
  const Texts codes = find_all(manual, "^### ([a-z0-9-]+)$");
  EXPECT_GT(codes.size(), 30U);
  for (const std::string& code : codes) {
    explain(code).matches(concat("^note: \\w.*\\[", code, "\\].*fix: \\w"));
  }
}

TEST(ExplainCommand, AnUnknownSubjectIsRefused) {
  tool("explain ptx-to-new").refuses("did you mean ptx-too-new").refuses("such as 209");
  tool("explain 4242").refuses("4242").refuses("such as 209");
}

}  // namespace
}  // namespace cudacompat::test
