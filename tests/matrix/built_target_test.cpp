// A built target against what its project asked for.
#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class BuiltTarget : public testing::Test {
 protected:
  BuiltTarget() {
    target_.expected.requested = {{unit(full_).images}};
    add("gemm", full_);
  }

  void add(const std::string& kernel, const std::string& images, UnitRole role = UnitRole::own) {
    Unit& added = target_.units.emplace_back(unit(images, role));
    added.name = kernel + ".cu";
    added.kernels = {kernel};
  }

  // "warning partial-coverage", for each finding.
  std::vector<std::string> findings(std::optional<int> gpu,
                                    const std::vector<std::string>& globs = {}) {
    std::vector<Machine> machines;
    if (gpu) machines.push_back(described(*gpu));
    report_ = judge({target_}, machines, {false, globs});
    std::vector<std::string> found;
    for (const Finding& each : report_.findings)
      found.push_back(concat(each.severity, ' ', each.code));
    return found;
  }

  const std::string full_ = "sm_80 sm_90 compute_90";
  Code target_{"solver", {}, Provenance::named, Version{12, 4}};
  Report report_;
};

TEST_F(BuiltTarget, HasNoFindingWithoutAGpuWhenItHoldsWhatWasRequested) {
  EXPECT_THAT(findings({}), IsEmpty());
  EXPECT_THAT(findings(75), ElementsAre("error arch-not-covered"));
}

TEST_F(BuiltTarget, AStaleObjectFailsWithoutAGpuAndIsNamed) {
  add("stale", "sm_80 compute_80");
  ASSERT_THAT(findings({}), ElementsAre("error prediction-mismatch"));
  for (const char* text : {"stale.cu: stale", "compute_90", "sm_90"}) {
    EXPECT_THAT(message_of(report_.findings[0]), HasSubstr(text));
  }
}

TEST_F(BuiltTarget, ALinkedStaticLibraryWarnsWithoutAGpuAndFailsOnOneThatItLacks) {
  add("borrowed", "sm_80", UnitRole::dependency);
  EXPECT_THAT(findings({}), ElementsAre("warning arch-list-ignored"));
  ASSERT_THAT(findings(90), ElementsAre("error partial-coverage"));
  EXPECT_THAT(fixes_of(report_).at(0), HasSubstr("the static library"));
}

TEST_F(BuiltTarget, ANarrowedSourceIsAWarningUntilItIsAllowed) {
  add("hopper", "sm_90a compute_90a", UnitRole::narrowed);
  target_.expected.requested.push_back({target_.units.back().images, true});
  EXPECT_THAT(findings(80), ElementsAre("warning partial-coverage"));
  EXPECT_THAT(findings(80, {"hopper.cu"}), ElementsAre("note partial-coverage"));
  EXPECT_THAT(findings(80, {"hopper"}), ElementsAre("note partial-coverage"));
}

TEST_F(BuiltTarget, AnIntendedArchitectureMustBeThere) {
  target_.expected.intended = parse_arch_list("80;90");
  EXPECT_THAT(findings({}), IsEmpty());
  target_.expected.intended = parse_arch_list("75;80;90");
  EXPECT_THAT(findings({}), ElementsAre("error arch-list-ignored"));
}

TEST_F(BuiltTarget, WithUnknownFlagsItIsJudgedByWhatItHolds) {
  target_.expected = {{}, {}, false};
  add("old", "sm_80");
  ASSERT_THAT(findings(90), ElementsAre("error partial-coverage"));
  EXPECT_THAT(report_.findings[0].headline, HasSubstr("solver"));
}

TEST_F(BuiltTarget, LtoIrStandsForItsCubin) {
  target_.units = {unit("lto_80 lto_90 compute_90")};
  EXPECT_THAT(findings({}), IsEmpty());
  EXPECT_THAT(findings(90), ElementsAre("warning not-judged"));
}

TEST_F(BuiltTarget, AShortfallThatMayBeALibrarysIsOnlyAWarning) {
  target_.expected.requested_is_complete = false;
  add("borrowed", "sm_80");
  EXPECT_THAT(findings({}), ElementsAre("warning prediction-mismatch"));
}

}  // namespace
}  // namespace cudacompat::test
