// Seeded random code, machines and policies: every command gives the answer that `check` gives.
#include <algorithm>

#include "matrix/findings/diff_report.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/lists/build_stamp.hpp"
#include "matrix/release/suggest.hpp"
#include "probe/preflight/verdict.hpp"
#include "tests/matrix/dice.hpp"

namespace cudacompat::test {
namespace {

using testing::Contains;

// One round, with what `check` says of it.
struct Trial {
  explicit Trial(Dice& dice, std::vector<Code> drawn, Machine machine)
      : codes(std::move(drawn)), machines{std::move(machine)}, policy(dice.policy()) {}

  const std::vector<Code> codes;
  const std::vector<Machine> machines;
  const Policy policy;
  const Judgement judgement{codes, machines, policy};
  const GpuAssessment& gpu = judgement.gpus.at(0);
  const std::vector<FindingCode> errors = errors_by_machine(judgement).at(0);
  const bool fails = !errors.empty();
};

// Both answers must be common, or agreement would mean little.
template <typename Check>
void for_each_trial(const Check& check) {
  Dice dice;
  constexpr int rounds = 1500;
  int failing = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    std::vector<Code> codes{dice.file("app", dice.pick(released_toolkits()))};
    const Trial trial(dice, std::move(codes),
                      round % 2 == 0 ? dice.real_machine() : dice.machine());
    SCOPED_TRACE(trace(trial.codes, trial.machines, trial.policy));
    failing += trial.fails ? 1 : 0;
    check(trial, dice);
  }
  EXPECT_THAT(failing, testing::AllOf(testing::Gt(rounds / 8), testing::Lt(rounds * 7 / 8)));
}

TEST(Agreement, TheReportFailsWhereTheAssessmentDoes) {
  for_each_trial([](const Trial& trial, Dice&) {
    const Report report = report_of(trial.judgement);
    EXPECT_EQ(trial.gpu.fails(), trial.fails);
    EXPECT_EQ(verdict_of(report), trial.fails ? Verdict::fail : Verdict::pass);
    EXPECT_TRUE(trial.fails || trial.gpu.runs) << "a pass means that it runs";
    for (const Finding& finding : report.findings) EXPECT_NE(finding.headline, "");
  });
}

// The configure knows a target by its flags, and the target's test by the file that they made.
TEST(Agreement, AListAndTheTargetThatIsBuiltFromIt) {
  Dice dice;
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    const Code list = dice.code();
    if (!can_be_built(list)) continue;
    Code built{"app", {list.units[0], list.units[0]}, Provenance::named, list.toolkit};
    built.expected.requested = {{list.units[0].images}};
    const std::vector<Machine> machines{round % 2 == 0 ? dice.real_machine() : dice.machine()};
    const Policy policy = dice.policy();
    const Report configured = judge({list}, machines, policy);
    const Report tested = judge({built}, machines, policy);
    for (const Severity severity : {Severity::error, Severity::warning}) {
      EXPECT_EQ(codes_of(configured, severity), codes_of(tested, severity))
          << trace({list}, machines, policy);
    }
  }
}

TEST(Agreement, TheSupportTable) {
  for_each_trial([](const Trial& trial, Dice&) {
    const Table table = support_tables(trial.judgement).at(0);
    const std::vector<TableCell>& row = table.rows.at(0);
    if (trial.machines[0].driver.is_known()) {
      const Support shown = row.back().support.value();
      const bool is_whole = shown == Support::native || shown == Support::jit;
      EXPECT_FALSE(trial.fails ? is_whole : shown == Support::none) << row.back().text;
      return;
    }
    for (size_t column = 4; column < row.size() && table.header[column] != "Result"; ++column) {
      std::vector<Machine> machines = trial.machines;
      machines[0].driver = read_driver(table.header[column].substr(0, 4));
      const GpuAssessment there = Judgement(trial.codes, machines, trial.policy).gpus.at(0);
      const Support shown = row[column].support.value();
      EXPECT_TRUE(shown == there.support || (shown == Support::none && there.fails()))
          << table.header[column];
    }
  });
}

TEST(Agreement, TheOldestDriverWorksAndTheReleaseBeforeItDoesNot) {
  for_each_trial([](const Trial& trial, Dice&) {
    if (trial.machines[0].driver.is_known() || trial.fails) return;
    const Assessor& assessor = trial.judgement.assessor;
    const Driver oldest = trial.gpu.oldest_driver;
    EXPECT_FALSE(assessor.assess(trial.gpu.target.with_driver(oldest)).fails()) << describe(oldest);
    for (const CudaRelease& release : cuda_releases()) {
      if (release.cuda >= oldest.cuda.value()) break;
      EXPECT_TRUE(assessor.assess(trial.gpu.target.with_driver({{}, release.cuda})).fails())
          << to_string(release.cuda);
    }
  });
}

Report diff_between(const Judgement& before, const Judgement& after) {
  return diff_report(diff_releases(before, after), {"old", before}, {"new", after});
}

TEST(Agreement, Diff) {
  for_each_trial([](const Trial& trial, Dice& dice) {
    EXPECT_THAT(codes_of(diff_between(trial.judgement, trial.judgement)), testing::IsEmpty());
    const std::vector<Code> codes{dice.file("app", dice.pick(released_toolkits()))};
    SCOPED_TRACE("then " + trace(codes, {}));
    const Judgement next(codes, trial.machines, trial.policy);
    const bool is_lost = !codes_of(diff_between(trial.judgement, next)).empty();
    if (!trial.fails && next.gpus.at(0).fails()) {
      EXPECT_TRUE(is_lost);
    }
    // A unit whose gap is excused is still a loss, so only a whole release is sure to be none.
    if (next.gpus.at(0).codes.at(0).support <= Support::jit || !trial.gpu.runs) {
      EXPECT_FALSE(is_lost);
    }
  });
}

TEST(Agreement, Suggest) {
  for_each_trial([](const Trial& trial, Dice&) {
    std::vector<Machine> machines = trial.machines;
    machines[0].jit = {};
    const Version toolkit = trial.codes[0].toolkit.value();
    const Suggestion suggestion = suggest(machines, toolkit, Spelling::cmake);
    if (suggestion.one_list_serves_all()) {
      const Code code = code_of(suggestion.builds[0].list, toolkit, "app");
      EXPECT_EQ(verdict_of(judge({code}, machines)), Verdict::pass);
    } else {
      // A zstd cubin only asks more of the driver, so no list of this toolkit can do better.
      const Assessment& best = trial.gpu.codes.at(0);
      EXPECT_TRUE(best.support != Support::native || best.find(Cause::unconfirmed_image));
    }
  });
}

TEST(Agreement, Preflight) {
  for_each_trial([](const Trial& trial, Dice&) {
    if (trial.machines[0].described) return;
    const Code stamped =
        parse_build_stamp(build_stamp_of(trial.codes[0], trial.policy.allow_partial));
    const cudacompat_result result = preflight_verdict({stamped}, trial.machines[0]);
    EXPECT_EQ(result.status != CUDACOMPAT_OK, trial.fails) << result.message;
    if (trial.fails) {
      EXPECT_THAT(trial.errors, Contains(parse_finding_code(result.code).value()));
    }
    if (result.status == CUDACOMPAT_DRIVER_TOO_OLD && *result.min_driver != '\0') {
      const TargetGpu updated = trial.gpu.target.with_driver(read_driver(result.min_driver));
      EXPECT_FALSE(trial.judgement.assessor.assess(updated).fails()) << result.min_driver;
    }
    EXPECT_THAT(result.details,
                testing::Not(testing::ContainsRegex("fix: .*(build|allow-partial)")));
  });
}

}  // namespace
}  // namespace cudacompat::test
