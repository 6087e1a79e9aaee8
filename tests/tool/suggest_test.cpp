// `suggest`.
#include <gtest/gtest.h>

#include <map>

#include "tests/support/run.hpp"

namespace cudacompat::test {
namespace {

TEST(SuggestCommand, EachSpellingPassesAStrictCheck) {
  const std::string gpus = " --gpu 'T4,A100,rtx 4090,H100' --toolkit 12.9 --driver 535";
  for (const auto& [spelling, list] : std::map<std::string, std::string>{
           {"cmake", "75-real;80-real;90"},
           {"pytorch", "7.5;8.0;9.0+PTX"},
           {"nvcc",
            "-gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_80,code=sm_80 "
            "-gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_90,code=compute_90"},
       }) {
    report(concat("suggest --spelling ", spelling, gpus)).passes().has("archs", {list});
    tool(concat("check --strict --archs ", quote(list), gpus)).passes();
  }
}

TEST(SuggestCommand, ASplitHasNoSingleList) {
  report("suggest --gpu V100,thor")
      .fails()
      .has("archs", {"null"})
      .has("builds/*/archs", {"70", "110"})
      .has("builds/0/gpus/*/cc", {"7.0"})
      .has("builds/1/gpus/*/cc", {"11.0"})
      .has("builds/0/toolkit", {"12.9"});
}

TEST(SuggestCommand, AnUnknownSpellingIsRefused) {
  tool("suggest --gpu T4 --spelling bazel")
      .refuses("'bazel' is not a spelling; use cmake, pytorch or nvcc");
}

}  // namespace
}  // namespace cudacompat::test
