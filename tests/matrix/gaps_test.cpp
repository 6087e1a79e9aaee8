// The one rule for gaps.
#include <algorithm>
#include <random>

#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

using testing::ElementsAre;

// "native", or "partial warning", for the first of the codes.
std::string weighed_among(const std::vector<Code>& codes, int gpu = 90,
                          const std::vector<std::string>& globs = {}) {
  const Machine machine = described(gpu);
  const Assessment result =
      Assessor(codes, {false, globs}).assess(target_gpu(machine, machine.gpus[0])).codes.at(0);
  std::optional<Severity> worst;
  for (const Problem& problem : result.problems) {
    if (problem.cause == Cause::no_image)
      worst = std::max(worst.value_or(Severity::note), problem.severity);
  }
  const bool tells_severity = result.support == Support::partial || result.excused;
  return tells_severity ? concat(result.support, ' ', worst.value()) : to_string(result.support);
}

std::string weighed(const Code& code, int gpu = 90, const std::vector<std::string>& globs = {}) {
  return weighed_among({code}, gpu, globs);
}

Code packaged(const std::string& package, const std::string& file, std::vector<Unit> units) {
  Code code{file, std::move(units)};
  code.package.id = package;
  return code;
}

TEST(UnitGaps, TheWorstUnitDecides) {
  EXPECT_EQ(weighed({"a", {unit("sm_90"), unit("sm_90a")}}), "native");
  EXPECT_EQ(weighed({"a", {unit("compute_80"), unit("sm_90")}}), "jit");
  EXPECT_EQ(weighed({"a", {unit("sm_90"), unit("sm_80")}}), "partial error");
  EXPECT_EQ(weighed({"a", {unit("sm_86"), unit("sm_80")}}), "none");
  EXPECT_EQ(weighed({"a", {unit("other_90")}}), "unknown");
}

TEST(UnitGaps, ADependencysGapIsAnErrorLikeAnyOther) {
  const Unit fits = unit("sm_90");
  EXPECT_EQ(weighed({"a", {fits, unit("sm_80", UnitRole::dependency)}}), "partial error");
  EXPECT_EQ(weighed({"a", {fits, unit("sm_80", UnitRole::narrowed)}}), "partial warning");
  EXPECT_EQ(weighed({"a", {fits, unit("sm_80")}, Provenance::dependency}), "partial error");
  EXPECT_EQ(weighed({"a", {fits, unit("sm_80")}, Provenance::nvidia_library}), "partial note");
  EXPECT_EQ(weighed({"a", {unit("sm_80")}, Provenance::nvidia_library}), "none");
}

TEST(UnitGaps, TheDeviceRuntimeNeverImprovesAVerdict) {
  EXPECT_EQ(weighed({"a", {unit("sm_80"), unit("sm_90", UnitRole::device_runtime)}}), "none");
}

TEST(UnitGaps, AFatbinInAnArrayCountsLikeAnyOther) {
  const Unit searched = unit("sm_90", UnitRole::searched);
  EXPECT_EQ(weighed({"a", {unit("sm_80"), searched}}), "partial error");
  EXPECT_THAT(
      codes_of(judge({{"a", {unit("other_90"), searched}}}, {described(90)}), Severity::warning),
      ElementsAre("not-judged"));
  EXPECT_EQ(weighed({"a", {searched}}), "native");
  EXPECT_EQ(weighed({"a", {searched, unit("sm_80", UnitRole::searched)}}), "partial error");
}

TEST(UnitGaps, CodeForSingleArchitecturesShowsThatGapsAreDeliberate) {
  const Unit wide = unit("sm_75 sm_80 sm_90");
  EXPECT_EQ(weighed({"a", {wide, unit("sm_90a")}}, 80), "partial warning");
  EXPECT_EQ(weighed({"a", {wide, unit("sm_90a"), unit("sm_86")}}, 80), "partial warning");
  EXPECT_EQ(weighed({"a", {wide, unit("sm_90")}}, 80), "partial error");
  EXPECT_EQ(weighed({"a", {wide, unit("sm_90a")}}, 70), "none");
}

TEST(UnitGaps, OnePackageNeverExcusesAnother) {
  const Code hopper = packaged("p", "hopper.so", {unit("sm_90a")});
  EXPECT_EQ(weighed_among({hopper, packaged("p", "core.so", {unit("sm_80 sm_90")})}, 80),
            "none warning");
  EXPECT_EQ(weighed_among({hopper, packaged("q", "core.so", {unit("sm_80 sm_90")})}, 80), "none");
}

TEST(UnitGaps, BeingSpecialisedDoesNotExcusePtxThatIsTooNew) {
  const Code code{"a", {unit("sm_80 sm_90"), unit("sm_90a"), unit("compute_75-v8.8")}};
  EXPECT_THAT(codes_of(judge({code}, {described(80, "550")})), ElementsAre("ptx-too-new"));
}

TEST(UnitGaps, OfVariantsTheBestCounts) {
  std::vector<Code> files{packaged("p", "libk_cuda12.so", {unit("sm_80")}),
                          packaged("p", "libk_cuda13.so", {unit("sm_80 sm_120")})};
  files[0].toolkit = Version{12, 4};
  files[1].toolkit = Version{13, 0};
  EXPECT_EQ(verdict_of(judge(files, {described(80, "535")}), true), Verdict::pass);
  EXPECT_EQ(verdict_of(judge(files, {described(120, "580")}), true), Verdict::pass);
  EXPECT_EQ(verdict_of(judge(files, {described(120, "575")})), Verdict::fail);
  EXPECT_EQ(weighed({"a", {unit("sm_80", UnitRole::bare), unit("sm_90", UnitRole::bare)}}),
            "native");
}

TEST(UnitGaps, StraysDoNotCoverAGpuThatTheToolkitDropped) {
  Code code{
      "a", {unit("sm_70"), unit("sm_80"), unit("sm_80")}, Provenance::dependency, Version{13, 0}};
  EXPECT_EQ(weighed(code, 70), "none");
  code.toolkit = Version{12, 9};
  EXPECT_EQ(weighed(code, 70), "partial error");
}

TEST(UnitGaps, AnEmptyPickIsNotCoverage) {
  Code code{"a", {unit("sm_80 sm_90"), unit("sm_80")}};
  code.units[0].images[1].content = Content::empty;
  EXPECT_EQ(weighed(code), "none");
}

TEST(UnitGaps, GlobsExcuseASubjectAUnitOrAllOfItsKernels) {
  Code code{"lib/libdemo.so", {unit("sm_90"), unit("sm_80")}};
  code.units[1].name = "ampere.cu.o";
  code.units[1].kernels = {"demo::mma_80", "demo::load_80"};
  for (const char* glob : {"libdemo.so", "lib/*", "ampere.cu.o", "ampere.cu", "*_80"}) {
    EXPECT_EQ(weighed(code, 90, {glob}), "partial note") << glob;
  }
  EXPECT_EQ(weighed(code, 90, {"mma_80", "load_80"}), "partial note");
  EXPECT_EQ(weighed(code, 90, {"*mma*"}), "partial error");
  EXPECT_EQ(weighed(code, 75, {"*"}), "none");
}

TEST(UnitGaps, TheOrderOfUnitsNeverMatters) {
  const std::vector<std::string> sets{"sm_70",      "sm_80",  "sm_90",
                                      "compute_80", "lto_90", "other_90"};
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    Code code{"a", {}, static_cast<Provenance>(random() % 3), Version{12 + round % 2, 0}};
    for (int count = 0; count < 4; ++count) {
      code.units.push_back(unit(sets[random() % sets.size()], static_cast<UnitRole>(random() % 5)));
    }
    const int gpu = round % 3 == 0 ? 70 : 90;
    const std::string before = weighed(code, gpu);
    std::shuffle(code.units.begin(), code.units.end(), random);
    EXPECT_EQ(weighed(code, gpu), before) << round;
  }
}

}  // namespace
}  // namespace cudacompat::test
