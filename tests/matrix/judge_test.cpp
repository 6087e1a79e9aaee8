#include "matrix/findings/list_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/lists/build_stamp.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/rules/image_choice.hpp"
#include "matrix/tables/host_compilers.hpp"
#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

TEST(Images, AFamilyCubinIsLikeThePlainOneButFamilyPtxIsNot) {
  const auto alike = [](const char* a, const char* b) {
    return are_alike(*parse_image(a), *parse_image(b));
  };
  EXPECT_TRUE(alike("sm_100f", "sm_100"));
  EXPECT_FALSE(alike("sm_100a", "sm_100"));
  EXPECT_FALSE(alike("compute_100f", "compute_100"));
  EXPECT_FALSE(alike("sm_100", "compute_100"));
}

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Case {
  const char* name;
  const char* list;
  const char* toolkit;
  int gpu;
  const char* driver;
  const char* outcome;  // the image that runs, or the error's code
  Os os = Os::gnu_linux;
};

// Those with hyphens in their names retell public bug reports.
constexpr Case cases[] = {
    {"sm75-on-rtx3080", "75-real", "11.0", 86, "", "arch-not-covered"},
    {"no-sm120-on-rtx-pro-6000", "90-real;100-real", "13.2", 120, "", "arch-not-covered"},
    {"pascal-dropped-from-cu128-wheel", "7.0;7.5;9.0+PTX", "12.8", 61, "550.163.01",
     "arch-not-covered"},
    {"sm89-dll-on-rtx3090", "89-real", "12.4", 86, "", "arch-not-covered", Os::windows},
    {"ptx-90a-on-rtx5090", "90a-virtual", "12.8", 120, "", "arch-not-covered"},
    {"sm120a-on-gb10", "120a-real", "12.9", 121, "", "arch-not-covered"},
    {"sm80-on-jetson-orin", "70-real;80-real;90-real;101-real;120", "12.9", 87, "",
     "arch-not-covered"},
    {"ptx-13.3-on-13.2-driver", "75", "13.3", 89, "595.84", "ptx-too-new"},
    {"compressed-fatbin-on-535", "70 --compress-mode=size", "12.8", 70, "535.288.01",
     "compression-too-new"},
    {"compute89-on-nvcc-11.7", "89", "11.7", 89, "", "arch-unsupported"},
    {"compute110-on-nvcc-12.9", "90;110;120", "12.9", 120, "580.65.06", "arch-unsupported"},
    {"compute60-on-nvcc-13.2", "60", "13.2", 86, "", "arch-unsupported"},
    {"ok-sm86-on-sm89", "80-real;86-real;90-real", "12.8", 89, "", "sm_86"},
    {"ok-12.6-sass-on-12.2-driver", "80;86;89", "12.6", 80, "535.288.01", "sm_80"},
    {"ok-driver-cuda-above-toolkit", "70", "11.5", 70, "510.47.03", "sm_70"},
    {"PTX serves Orin", "80", "12.6", 87, "", "compute_80"},
    {"Orin shares cubins from 13.2", "80-real", "13.2", 87, "13.2", "sm_80"},
    {"but not with an older driver", "80-real", "13.2", 87, "13.0", "arch-not-covered"},
    {"a family reaches its newer members", "100f-real", "13.4", 107, "", "sm_100f"},
    {"and no other family", "100f", "13.0", 120, "", "arch-not-covered"},
    {"a beats plain", "90-real;90a-real", "13.0", 90, "", "sm_90a"},
    {"a cubin beats any PTX", "80-real;86-virtual", "13.0", 86, "", "sm_80"},
    {"plain and family cubins clash", "100;100f", "13.0", 100, "", "arch-unsupported"},
    {"12.6 writes the PTX of 12.5", "80", "12.6", 90, "555.42.02", "compute_80"},
    {"zstd on PTX alone is harmless", "80 --compress-mode=balance", "12.9", 80, "535", "sm_80"},
    {"a new major needs its driver", "90", "13.0", 90, "575.57.08", "driver-too-old"},
    {"no minor compatibility before 11", "70", "10.2", 70, "418.39", "driver-too-old"},
    {"11.0 runs on its own driver", "70", "11.0", 70, "450.51.06", "sm_70"},
    {"11.1 does not", "70", "11.1", 70, "450.51.06", "driver-too-old"},
    {"but does on the next", "70", "11.8", 70, "450.80.02", "sm_70"},
    {"Windows has its own floor", "86", "12.4", 86, "527.41", "driver-too-old", Os::windows},
    {"a bare branch is its newest", "86", "12.4", 86, "525", "sm_86", Os::windows},
    {"a driver older than the GPU", "80", "11.4", 90, "470", "driver-too-old"},
    {"R580 still drives Volta", "70", "12.9", 70, "580.95.05", "sm_70"},
    {"R590 does not", "70", "12.9", 70, "590", "no-driver"},
    {"Kepler lives on minor compatibility", "37", "11.8", 37, "", "sm_37"},
    {"which cannot compile PTX", "35-virtual", "11.8", 37, "", "driver-too-old"},
    {"a toolkit past the tables", "130", "14.1", 132, "14.0", "sm_130"},
    {"follows the PTX rule", "120", "14.1", 130, "14.0", "ptx-too-new"},
    {"a driver past the tables", "90", "13.0", 90, "700.10", "sm_90"},
};

TEST(Judge, GivesEachCaseItsOutcome) {
  for (const Case& one : cases) {
    const Code code = build(one.list, one.toolkit);
    const Machine machine = described(one.gpu, one.driver, one.os);
    const auto errors = codes_of(judge({code}, {machine}));
    EXPECT_EQ(errors.empty() ? to_string(*assess_on(code, machine).image) : join(errors, " "),
              one.outcome)
        << one.name;
  }
}

TEST(Judge, NamesTheOldestDriverThatWillDo) {
  const auto oldest = [](const char* list, const char* toolkit, int gpu, Os os = Os::gnu_linux) {
    return assess_on(build(list, toolkit), described(gpu, "", os)).oldest_driver.version->text;
  };
  EXPECT_EQ(oldest("80", "12.9", 80), "525.60.13");
  EXPECT_EQ(oldest("80", "12.9", 80, Os::windows), "528.33");
  EXPECT_EQ(oldest("80", "12.9", 90), "575.51.03");
  EXPECT_EQ(oldest("120", "12.9", 120), "570.26");
  EXPECT_EQ(oldest("80 --compress-mode=size", "12.9", 80), "550.54.14");
  EXPECT_EQ(oldest("75", "10.2", 75), "440.33");
}

TEST(Judge, ExplainsTooNewPtxWithThreeFixes) {
  const Code code = build("75;80;86;89", "13.2");
  const Machine machine = real_machine({90}, "580.178.04");
  const Report report = judge({code}, {machine});
  EXPECT_THAT(message_of(report.findings.at(0)),
              AllOf(HasSubstr("app cannot run on GPU 0"), HasSubstr("75;80;86;89 with CUDA 13.2"),
                    HasSubstr("580.178.04, which supports CUDA 13.0"), HasSubstr("compute_89"),
                    HasSubstr("version 9.2 and this driver reads up to 9.0")));
  EXPECT_THAT(fixes_of(report),
              ElementsAre("-DCMAKE_CUDA_ARCHITECTURES=\"75;80;86;89;90-real\"",
                          "build with CUDA 13.0", "install driver 595.45.04 or newer"));
  EXPECT_EQ(assess_on(code, machine).oldest_driver.version->text, "595.45.04");
}

TEST(Judge, NeverFallsBackFromTheNearestPtx) {
  const Driver driver = read_driver("13.0");
  const std::vector<Image> nearest_too_new{{ImageKind::ptx, {80}, {9, 0}},
                                           {ImageKind::ptx, {89}, {9, 2}}};
  const std::vector<Image> other_too_new{{ImageKind::ptx, {80}, {9, 2}},
                                         {ImageKind::ptx, {89}, {9, 0}}};
  EXPECT_EQ(choose_image(nearest_too_new, {}, {90}, driver).obstacle, Cause::ptx_too_new);
  EXPECT_EQ(choose_image(other_too_new, {}, {90}, driver).obstacle, Cause::none);
}

TEST(Judge, JudgesEveryGpuAndFixesThemAllAtOnce) {
  const std::vector<Code> codes{build("90-real", "13.0")};
  const std::vector<Machine> machines{real_machine({90, 86, 86, 120}, "580")};
  const Judgement judgement(codes, machines);
  EXPECT_EQ(judgement.gpus.size(), 3U) << "one for each model";
  const Report report = report_of(judgement);
  EXPECT_THAT(codes_of(report), ElementsAre("arch-not-covered"));
  EXPECT_THAT(report.findings[0].headline, AllOf(HasSubstr("GPUs 1, 2"), HasSubstr("GPU 3")));
  EXPECT_THAT(fixes_of(report), ElementsAre(HasSubstr("\"86-real;90-real;120-real\"")));
}

TEST(Judge, AnOldDisplayBoardIsOnlyAWarningBesideOneThatWorks) {
  const Code code = build("90", "13.0");
  EXPECT_THAT(codes_of(judge({code}, {real_machine({90, 61}, "580")})), IsEmpty());
  EXPECT_THAT(codes_of(judge({code}, {real_machine({90, 61}, "580")}), Severity::warning),
              ElementsAre("arch-not-covered"));
  EXPECT_EQ(verdict_of(judge({code}, {real_machine({61}, "580")})), Verdict::fail);
  EXPECT_EQ(verdict_of(judge({code}, {real_machine({61, 90}, "580")})), Verdict::fail);
  EXPECT_EQ(verdict_of(judge({code}, {real_machine({90, 75}, "580")})), Verdict::fail);
}

TEST(Judge, AnUnconfirmedPairWarnsAndDoesNotFail) {
  const Report report = judge({build("87-real", "13.2")}, {described(89)});
  EXPECT_EQ(verdict_of(report), Verdict::pass);
  EXPECT_EQ(verdict_of(report, true), Verdict::fail);
}

TEST(Judge, SaysWhichToolkitsHaveARefusedTarget) {
  const Report report = judge({build("90;101a", "13.0")}, {described(90)});
  EXPECT_THAT(message_of(report.findings.at(0)),
              AllOf(HasSubstr("CUDA 12.8 to 12.9"), HasSubstr("101 became 110")));
  EXPECT_THAT(fixes_of(report), ElementsAre(HasSubstr("\"90;110a\""), "build with CUDA 12.9"));
}

TEST(Judge, TellsManyDroppedTargetsBriefly) {
  EXPECT_EQ(judge({build("35;37;50;70;90", "13.0")}, {described(90)}).findings.at(0).explanation,
            "CUDA 11.8 is the last with 35, 37. CUDA 12.9 is the last with 50, 70.");
}

TEST(Judge, JitFailsOnADriverWithoutItsPtxCompiler) {
  Machine machine = real_machine({90}, "595.45.04");
  break_jit(machine);
  EXPECT_EQ(verdict_of(judge({build("80", "13.0")}, {machine})), Verdict::fail);
  EXPECT_EQ(verdict_of(judge({build("90", "13.0")}, {machine})), Verdict::pass);
}

TEST(FoundingCase, DriverApiWorksButTheRuntimeApiDoesNot) {
  const Report k610m =
      judge({build("35", "11.2")}, {described(35, "426.50", Os::windows, "Quadro K610M")});
  EXPECT_THAT(codes_of(k610m), ElementsAre("driver-too-old"));
  EXPECT_THAT(message_of(k610m.findings[0]),
              AllOf(HasSubstr("CUDA 11.2"), HasSubstr("426.50, which supports CUDA 10.1"),
                    HasSubstr("driver API still works"), HasSubstr("R418"), HasSubstr("no fix")));
  EXPECT_THAT(fixes_of(k610m), ElementsAre("build with CUDA 10.1"));

  Machine nvs310 = real_machine({21}, "426.50");
  nvs310.os = Os::windows;
  const Report fermi = judge({build("35", "11.2")}, {nvs310});
  EXPECT_THAT(codes_of(fermi), ElementsAre("driver-too-old"));
  EXPECT_THAT(fixes_of(fermi), ElementsAre(HasSubstr("build with CUDA 8.0 and")));
}

TEST(Fixes, ChangeTheListWhereItComesFrom) {
  using Kind = ListOrigin::Kind;
  const ArchList list = parse_arch_list("80;90-real");
  EXPECT_EQ(how_to_set(list, {Kind::property, "a b"}),
            "set_property(TARGET a b PROPERTY CUDA_ARCHITECTURES \"80;90-real\")");
  EXPECT_EQ(how_to_set(list, {Kind::variable, "x.txt"}),
            "set(CMAKE_CUDA_ARCHITECTURES \"80;90-real\") in x.txt");
  EXPECT_EQ(how_to_set(parse_arch_list("8.0+PTX 9.0"), {}), "TORCH_CUDA_ARCH_LIST=\"8.0+PTX;9.0\"");
}

TEST(Versions, DriversAreReadInEveryForm) {
  EXPECT_EQ(describe(read_driver("R550")), "550, which supports CUDA 12.4");
  EXPECT_EQ(describe(read_driver("25.21.14.1896")), "418.96, which supports CUDA 10.1");
  EXPECT_EQ(describe(read_driver("32.0.15.7602")), "576.02, which supports CUDA 12.9");
  EXPECT_EQ(describe(read_driver("12.4")), "for CUDA 12.4");
  EXPECT_TRUE(is_older(*parse_driver_version("570.86.10"), *parse_driver_version("570.124.06")));
  for (const char* bad : {"", "new", "55", "550.", "R12.4", "-550", "55.54"}) {
    EXPECT_THROW(read_driver(bad), InputError) << bad;
  }
  for (const char* bad : {"12", "12.7", "11.9", "2.3", "twelve"}) {
    EXPECT_THROW(read_toolkit_version(bad), InputError) << bad;
  }
}

TEST(Tables, KnowWhichToolkitTakesANewHostCompiler) {
  EXPECT_EQ(first_toolkit_accepting({HostFamily::gcc, 14}), (Version{12, 8}));
  EXPECT_EQ(first_toolkit_accepting({HostFamily::msvc, 1940}), (Version{12, 4}));
  EXPECT_EQ(first_toolkit_accepting({HostFamily::gcc, 40}), std::nullopt);
}

TEST(BuildStamp, KeepsWhatAVerdictDependsOn) {
  const std::string stamp = build_stamp_of(build("80;90a-real", "13.2"));
  EXPECT_EQ(stamp, "13.2/sm_80+compute_80-v9.2-zstd+sm_90a");
  EXPECT_THAT(codes_of(judge({parse_build_stamp(stamp)}, {described(100, "580")})),
              ElementsAre("ptx-too-new"));
}

TEST(BuildStamp, KeepsIntentAndSaysThatThereIsMore) {
  Code code{"app",
            {unit("sm_80"), unit("sm_90", UnitRole::narrowed), unit("sm_86"), unit("sm_80")}};
  code.toolkit = Version{12, 4};
  code.units[2].library = "fast";
  code.expected.requested_is_complete = false;
  const std::string stamp = build_stamp_of(code, {"fa*"});
  EXPECT_EQ(stamp, "12.4/sm_80/narrowed+sm_90/allowed+sm_86/more");
  EXPECT_EQ(build_stamp_of(parse_build_stamp(stamp), {std::string(allowed_in_stamp)}), stamp);
}

TEST(BuildStamp, PtxWithNoVersionHasTheToolkits) {
  EXPECT_EQ(build_stamp_of(parse_build_stamp("12.4/compute_80")), "12.4/compute_80-v8.4");
}

}  // namespace
}  // namespace cudacompat::test
