#include "matrix/findings/diff_report.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/list_advice.hpp"
#include "matrix/findings/suggestion_report.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/fleet/gpu_selection.hpp"
#include "matrix/lists/spell_list.hpp"
#include "tests/fleet/support.hpp"

namespace cudacompat {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string suggested(const Strings& gpus, std::optional<Version> toolkit = {},
                      const Strings& drivers = {}, Spelling spelling = Spelling::cmake) {
  Strings builds;
  const std::vector<Machine> machines = machines_for(gpus, drivers);
  for (const auto& build : suggest(machines, toolkit, spelling).builds) {
    builds.push_back(to_string(build.list));
  }
  return join(builds, " | ");
}

Report report_on_suggestion(const std::vector<Machine>& machines,
                            std::optional<Version> toolkit = {}) {
  return suggestion_report(suggest(machines, toolkit, Spelling::cmake), machines, toolkit,
                           Spelling::cmake);
}

TEST(Suggest, TakesOneCubinForEachMajorVersionAndOnePtx) {
  EXPECT_EQ(suggested({"T4", "A100", "H100"}), "75-real;80-real;90");
  EXPECT_EQ(suggested({"A100", "rtx 3090", "rtx 4090"}), "80");
  EXPECT_EQ(suggested({"rtx 3090", "rtx 4090"}), "86");
  EXPECT_EQ(suggested({"T4", "H100"}, {}, {}, Spelling::pytorch), "7.5;9.0+PTX");
}

TEST(Suggest, FollowsTheToolkit) {
  EXPECT_EQ(suggested({"rtx 4090"}, Version{11, 4}), "86");
  EXPECT_EQ(suggested({"A100", "orin"}, Version{12, 6}), "80-real;87");
  EXPECT_EQ(suggested({"V100", "T4", "xavier"}, Version{11, 8}), "70-real;72");
}

TEST(Suggest, ChoosesAToolkitThatTheDriversCanStart) {
  const std::vector<Machine> machines = machines_for({"A100"}, {"535", "580"});
  const Suggestion suggestion = suggest(machines, {}, Spelling::cmake);
  EXPECT_EQ(to_string(suggestion.builds.at(0).toolkits.back()), "12.9");
}

TEST(Suggest, GivesTheSplitWhereNoToolkitServesAll) {
  EXPECT_EQ(suggested({"V100", "thor"}), "70 | 110");
  const std::vector<Machine> machines = machines_for({"V100", "thor"});
  EXPECT_FALSE(suggest(machines, {}, Spelling::cmake).one_list_serves_all());
  const Report report = report_on_suggestion(machines);
  EXPECT_THAT(codes_of(report.findings), ElementsAre("error arch-unsupported"));
  EXPECT_EQ(report.findings.at(0).headline, "no single toolkit serves all these GPUs");
}

TEST(Suggest, NamesTheToolkitThatWouldServeAll) {
  const Report report = report_on_suggestion(machines_for({"V100", "B200"}), Version{13, 0});
  EXPECT_EQ(report.findings.at(0).fixes.at(0).text,
            "build with CUDA 12.8 to 12.9 and -DCMAKE_CUDA_ARCHITECTURES=\"70-real;100\"");
}

TEST(Suggest, BlamesADriverThatNoListCanHelp) {
  const Report report = report_on_suggestion(machines_for({"B200"}, {"535"}));
  EXPECT_THAT(codes_of(report.findings), ElementsAre("error driver-too-old"));
}

std::vector<Machine> random_machines(std::mt19937& random) {
  const Strings drivers{"470", "535", "550", "575", "580", "595", "620"};
  const std::vector<Gpu> gpus = all_gpus();
  std::vector<Machine> machines;
  for (auto count = random() % 5 + 1; count > 0; --count) {
    // Mostly recent GPUs, or nearly every fleet would need a split.
    const size_t choices = random() % 8 == 0 ? gpus.size() : 15;
    const Gpu& gpu = gpus[gpus.size() - 1 - random() % choices];
    const Strings driver = random() % 4 == 0 ? Strings{pick(drivers, random)} : Strings{};
    machines.push_back(machines_for({to_string(gpu.capability)}, driver).at(0));
  }
  return machines;
}

bool is_native_on_all(const ArchList& list, Version toolkit, const std::vector<Machine>& machines) {
  const Code code = code_of(list, toolkit, "app");
  return std::all_of(machines.begin(), machines.end(), [&](const Machine& machine) {
    const Assessment assessment = assess(code, target_gpu(machine, machine.gpus[0]));
    return assessment.support == Support::native && !assessment.find(Cause::unconfirmed_image);
  });
}

void expect_sufficient_and_minimal(const SuggestedBuild& build,
                                   const std::vector<Machine>& machines) {
  const ArchList list = parse_arch_list(to_string(build.list));
  SCOPED_TRACE(to_string(list));
  for (const Version toolkit : build.toolkits) {
    EXPECT_EQ(verdict_of(judge({code_of(list, toolkit, "app")}, machines), true), Verdict::pass);
  }
  EXPECT_TRUE(is_native_on_all(list, build.toolkits.back(), machines));
  for (size_t i = 0; i < list.entries.size(); ++i) {
    EXPECT_EQ(list.entries[i].ptx, i + 1 == list.entries.size());
    ArchList shorter = list;
    shorter.entries[i].cubin = false;
    EXPECT_FALSE(is_native_on_all(shorter, build.toolkits.back(), machines)) << i;
  }
}

TEST(Suggest, EveryResultPassesCheckAndHasNoCubinToSpare) {
  const std::optional<Version> toolkits[] = {
      {}, {}, Version{11, 8}, Version{12, 9}, Version{13, 0}, Version{13, 2}};
  constexpr Spelling spellings[] = {Spelling::cmake, Spelling::pytorch, Spelling::nvcc};
  std::mt19937 random(7);
  int single_lists = 0;
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    const auto machines = random_machines(random);
    const auto& toolkit = pick(toolkits, random);
    const Spelling spelling = pick(spellings, random);
    const Suggestion suggestion = suggest(machines, toolkit, spelling);
    EXPECT_EQ(verdict_of(suggestion_report(suggestion, machines, toolkit, spelling)),
              suggestion.one_list_serves_all() ? Verdict::pass : Verdict::fail);
    if (!suggestion.one_list_serves_all()) continue;
    ++single_lists;
    expect_sufficient_and_minimal(suggestion.builds[0], machines);
  }
  EXPECT_GT(single_lists, 300);
}

Strings advice(std::string_view list, Version toolkit, const Strings& gpus) {
  Strings lines;
  for (const Finding& finding : advise_on_list(built(list, toolkit), machines_for(gpus))) {
    lines.push_back(finding.headline + (finding.fixes.empty() ? "" : ": " + finding.fixes[0].text));
  }
  return lines;
}

TEST(ListAdvice, IsSilentOnAFittingList) {
  EXPECT_THAT(advice("75;80;90", {12, 9}, {"T4", "rtx 3090", "H100"}), IsEmpty());
  EXPECT_THAT(advice("80-real;120-virtual", {12, 9}, {"A100"}), IsEmpty());
}

TEST(ListAdvice, NamesWhatNoTargetUsesAndKeepsTheForwardPtx) {
  EXPECT_THAT(
      advice("75-real;80;90", {12, 9}, {"A100"}),
      ElementsAre("no target GPU uses sm_75, sm_90: -DCMAKE_CUDA_ARCHITECTURES=\"80;90-virtual\""));
}

TEST(ListAdvice, WarnsOfDuplicatesDropsAndMissingPtx) {
  EXPECT_THAT(advice("7.0;8.0;8.0", {12, 4}, {"V100", "A100"}),
              ElementsAre("the list names 80 more than once: TORCH_CUDA_ARCH_LIST=\"7.0;8.0\"",
                          "CUDA 13.0 drops 70", HasSubstr("no PTX for future GPUs")));
  EXPECT_THAT(advice("90a", {12, 4}, {"H100"}), ElementsAre(HasSubstr("\"90a;90-virtual\"")));
}

TEST(ListAdvice, StaysInPyTorchsSpelling) {
  EXPECT_THAT(advice("8.0;9.0+PTX", {12, 9}, {"A100"}), IsEmpty());
  EXPECT_THAT(advice("9.0a", {12, 9}, {"H100"}), ElementsAre(HasSubstr("LIST=\"9.0a;9.0+PTX\"")));
}

TEST(ListAdvice, LeavesALocalCheckAlone) {
  std::vector<Machine> local = machines_for({"A100"}, {"550"});
  local[0].described = false;
  EXPECT_THAT(advise_on_list(built("70-real;80-real", {12, 4}), local), IsEmpty());
}

Strings lines_of(const Table& table) {
  Strings lines{join(table.header, " ")};
  for (const auto& row : table.rows) {
    Strings cells;
    for (const TableCell& cell : row) cells.push_back(cell.text);
    lines.push_back(join(cells, " "));
  }
  return lines;
}

Strings table_for(const std::vector<Code>& codes, const std::vector<Machine>& machines) {
  return lines_of(support_tables(Judgement(codes, machines)).at(0));
}

TEST(SupportTable, HasAColumnForEachBranchWhereSomethingChanges) {
  EXPECT_THAT(
      table_for({built("70;80", {12, 4})}, machines_for({"P100", "V100", "A100", "H100"})),
      ElementsAre("GPU CC Image Oldest driver R525+ R550+ R590+", "Tesla P100 6.0 - - NO NO NO",
                  "Tesla V100 7.0 sm_70 525.60.13 native native NO",
                  "A100 8.0 sm_80 525.60.13 native native native",
                  "H100 9.0 compute_80 550.54.14 NO JIT JIT"));
}

TEST(SupportTable, ShowsTheWorstFileUnderEachGivenDriver) {
  const std::vector<Code> files{built("80;90", {12, 4}, "a"), built("80", {12, 4}, "b")};
  EXPECT_THAT(table_for(files, machines_for({"H100", "A100"}, {"12.4", "535"})),
              ElementsAre("GPU CC 535 CUDA 12.4", "A100 8.0 native native", "H100 9.0 NO JIT"));
}

TEST(SupportTable, EachCellAgreesWithJudgingThatDriver) {
  const std::vector<Machine> machines = machines_for({"kepler+"});
  for (const Code& code : {built("35;52;75-real;86", {11, 8}), built("70;90a;100f", {12, 9})}) {
    const std::vector<Code> codes{code};
    const Table table = support_tables(Judgement(codes, machines)).at(0);
    for (const auto& row : table.rows) {
      for (size_t column = 4; column < row.size(); ++column) {
        const Machine machine =
            machines_for({row[1].text}, {table.header[column].substr(0, 4)}).at(0);
        EXPECT_EQ(row[column].support, assess(code, target_gpu(machine, machine.gpus[0])).support)
            << row[1].text << " under " << table.header[column];
      }
    }
  }
}

Code file(std::string_view list, Version toolkit, const std::string& name = "libfoo.so") {
  Code code = built(list, toolkit, name);
  code.list.reset();
  return code;
}

Strings diff_of(const std::vector<Code>& before, const std::vector<Code>& after,
                const std::vector<Machine>& machines = machines_for({"V100", "T4", "A100",
                                                                     "H100"})) {
  const Policy policy{false, {}, true};
  const Judgement old_release(before, machines, policy);
  const Judgement new_release(after, machines, policy);
  const Report report = diff_report(diff_releases(old_release, new_release), {"old", old_release},
                                    {"new", new_release});
  Strings lines;
  for (const Finding& finding : report.findings) {
    lines.push_back(concat(finding.severity, ": ", finding.headline));
  }
  return lines;
}

constexpr Version cuda12{12, 4};

TEST(Diff, ReportsLossesGainsAndFallsToJit) {
  EXPECT_THAT(diff_of({file("70;80;90", cuda12)}, {file("75;80", cuda12)}),
              ElementsAre("error: support is lost for Tesla V100 (7.0)",
                          "warning: machine code gives way to JIT on H100 (9.0)",
                          "warning: the oldest driver rises to 550.54.14"));
  EXPECT_THAT(diff_of({file("80", cuda12)}, {file("75;80;90", cuda12)}),
              ElementsAre("note: support is gained for Tesla T4 (7.5)",
                          "note: machine code replaces JIT on H100 (9.0)"));
  EXPECT_THAT(diff_of({file("80;90", cuda12)}, {file("80;90", cuda12)}), IsEmpty());
}

TEST(Diff, ARaisedFloorIsALossOnlyUnderANamedDriver) {
  const std::vector<Code> before{file("80", cuda12)};
  const std::vector<Code> after{file("80", {13, 0})};
  EXPECT_THAT(diff_of(before, after, machines_for({"A100"})),
              ElementsAre("warning: the oldest driver rises to 580.65.06"));
  EXPECT_THAT(diff_of(before, after, machines_for({"A100"}, {"550"})),
              ElementsAre("error: support is lost for A100 (8.0)"));
}

TEST(Diff, AnUnconfirmedImageIsNeitherAGainNorALoss) {
  const auto ada = machines_for({"L4"}, {"595"});
  const Code for_orin = file("87-real", {13, 2});
  EXPECT_THAT(diff_of({file("90-real", {13, 2})}, {for_orin}, ada), IsEmpty());
  EXPECT_THAT(diff_of({file("89-real", {13, 2})}, {for_orin}, ada),
              ElementsAre("warning: cannot compare the releases on L4 (8.9)"));
}

TEST(Diff, WarnsWhenTheForwardPtxGoes) {
  EXPECT_THAT(diff_of({file("90", cuda12)}, {file("90-real", cuda12)}),
              ElementsAre(HasSubstr("drops the PTX that served future GPUs")));
}

TEST(Diff, AFileThatNeverRanHidesNoLossInAnother) {
  EXPECT_THAT(diff_of({file("75;80;90", cuda12, "v1/libfoo-0a1b2c3d.so.1"),
                       file("90a", cuda12, "v1/libfast.so")},
                      {file("80;90", cuda12, "v2/libfoo-99ffee00.so.2"),
                       file("90a", cuda12, "v2/libfast.so")}),
              ElementsAre("error: support is lost for Tesla T4 (7.5)"));
}

TEST(Diff, RemovingTheOnlyBuildForAGpuIsALoss) {
  const Code modern = file("80;90", cuda12, "modern/libk.so");
  for (const char* name : {"legacy/libk.so", "liblegacy.so"}) {
    EXPECT_THAT(diff_of({file("70-real", cuda12, name), modern}, {modern}),
                testing::Contains("error: support is lost for Tesla V100 (7.0), Tesla T4 (7.5)"))
        << name;
  }
}

TEST(Diff, ANewFileMustRunWhereTheOldReleaseDid) {
  const Code kept = file("80;90", cuda12);
  EXPECT_THAT(diff_of({kept}, {kept, file("90", cuda12, "libnew.so")}),
              ElementsAre("error: support is lost for A100 (8.0)"));
}

TEST(Diff, OneObjectThatLosesAGpuIsALoss) {
  const auto with_unit = [](Code code, const char* list) {
    code.units.push_back(built(list, cuda12).units[0]);
    return code;
  };
  const Code whole = file("80;90", cuda12);
  const Code one_gap = with_unit(whole, "90");
  EXPECT_THAT(diff_of({whole}, {one_gap}), ElementsAre("error: support is lost for A100 (8.0)"));
  EXPECT_THAT(diff_of({one_gap}, {one_gap}), IsEmpty());
  EXPECT_THAT(diff_of({one_gap}, {with_unit(one_gap, "90")}),
              ElementsAre(HasSubstr("may be lost for A100")));
}

TEST(Diff, AReleaseWithNoDeviceCodeFails) {
  EXPECT_THAT(diff_of({file("90", cuda12)}, {}),
              testing::IsSupersetOf({"error: there is no device code in new",
                                     "error: support is lost for H100 (9.0)"}));
}

TEST(Diff, AReleaseNeverDiffersFromItself) {
  const Strings lists{"70-real", "75;80", "90a", "52-virtual", "80-real;90"};
  const Strings names{"a/lib.so", "b/lib.so", "a/lib.so.2", "x_80.dll", "x_90.dll", "app"};
  std::mt19937 random(8);
  for (int round = 0; round < 100; ++round) {
    std::vector<Code> files;
    for (const std::string& name : names) {
      if (files.empty() || random() % 2 == 0)
        files.push_back(file(pick(lists, random), cuda12, name));
    }
    ASSERT_THAT(diff_of(files, files, machines_for({"all"})), IsEmpty()) << round;
  }
}

}  // namespace
}  // namespace cudacompat
