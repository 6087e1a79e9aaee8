// The needs beyond images, container images, and how many findings one cause gives.
#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// "error call-too-new", for each finding.
std::string outcome(const Code& code, const Machine& machine = described(90, "535.183.01")) {
  std::vector<std::string> found;
  for (const Finding& each : judge({code}, {machine}).findings)
    found.push_back(concat(each.severity, ' ', each.code));
  return join(found, ", ");
}

Code app() { return {"app", {unit("sm_70 sm_80 sm_90")}, Provenance::named, Version{12, 2}}; }

TEST(Needs, ADriverCallThatIsTooNewFailsAndARuntimeCallWarns) {
  Code code = app();
  code.needs.runtime_calls = {"cudaMemcpyBatchAsync"};
  EXPECT_EQ(outcome(code), "warning call-too-new");
  code = app();
  code.needs.driver_calls = {"cuGreenCtxDestroy"};
  EXPECT_EQ(outcome(code, described(90, "550.54.14")), "warning symbol-missing");
  code.needs.links_driver = true;
  EXPECT_EQ(outcome(code), "error call-too-new");
  EXPECT_EQ(assess_on(code, described(90)).oldest_driver.cuda, (Version{12, 4}));
}

TEST(Needs, NvrtcFailsOnlyWhereItIsTheOneSourceOfKernels) {
  Code code = app();
  code.needs.nvrtc = RuntimeCompiler{{12, 8}, false, true};
  EXPECT_EQ(outcome(code), "warning nvrtc-mismatch");
  code.units.clear();
  EXPECT_EQ(outcome(code), "error nvrtc-mismatch");
  code.needs.nvrtc->asked_for_cubin = true;
  EXPECT_EQ(outcome(code), "warning nvrtc-mismatch");
  code.needs.nvrtc->version = {13, 0};
  EXPECT_EQ(outcome(code, described(70, "580.65.06")), "error nvrtc-mismatch");
}

TEST(Needs, SizeWarnsBeforeTheLinkBreaks) {
  Code code = app();
  code.image_totals = {{code.units[0].images[0], 1}};
  code.image_totals[0].image.size = 1800 << 20;
  EXPECT_EQ(outcome(code), "");
  code.image_totals[0].image.size = 1900 << 20;
  EXPECT_EQ(outcome(code), "warning code-too-large");
}

TEST(Needs, OnAGpuThatComesWithArmOnlyAPackageForX86Fails) {
  Code code = app();
  code.needs.os = Os::gnu_linux;
  code.needs.processor = "x86_64";
  const Machine grace = described(90, "535.183.01", Os::gnu_linux, "GH200");
  EXPECT_EQ(outcome(code, grace), "warning wrong-platform");
  code.package.installer = Package::Installer::pip;
  EXPECT_EQ(outcome(code, grace), "error wrong-platform");
  EXPECT_EQ(outcome(code, described(90, "537.13", Os::windows)), "error wrong-platform");
}

TEST(ContainerImage, SpacesMeanOrAndCommasMeanAnd) {
  const auto on = [](const std::string& gpu, const std::string& condition) {
    Code code = app();
    code.image = {"image", {{"NVIDIA_REQUIRE_CUDA", condition}}};
    return outcome(code, described(80, "535.183.01", Os::gnu_linux, gpu));
  };
  const std::string usual = "cuda>=12.4 brand=nvidia,driver>=535,driver<536";
  EXPECT_EQ(on("A100", usual), "");
  EXPECT_EQ(on("GeForce RTX 3090", usual), "error image-requirement");
  EXPECT_EQ(on("", usual), "warning image-requirement");
  EXPECT_EQ(on("A100", "cuda>=12.2,arch>=8.0"), "");
  for (const char* unmet : {"cuda>=12.2,arch>8.0", "cuda", "cuda=>12", "colour=green"}) {
    EXPECT_EQ(on("A100", unmet), "error image-requirement") << unmet;
  }
}

TEST(ContainerImage, ItsOwnDriverServesOnlyDataCentreGpus) {
  const auto on = [](const std::string& gpu, const std::string& driver) {
    Code code = app();
    code.toolkit = {13, 0};
    code.image = {
        "image", {}, CompatDriver{"/compat", *parse_driver_version("580.65.06"), {535}, true}};
    return outcome(code, described(80, driver, Os::gnu_linux, gpu));
  };
  EXPECT_EQ(on("A100", "535.183.01"), "");
  EXPECT_EQ(on("RTX A6000", "535.183.01"), "warning compat-unsupported");
  EXPECT_EQ(on("GeForce RTX 3090", "535.183.01"), "error compat-unsupported");
  EXPECT_EQ(on("A100", "545.23.06"), "error driver-mismatch");
  EXPECT_EQ(on("A100", "590.44.01"), "error driver-mismatch");
}

TEST(RootCauses, ManyFilesOnManyGpusGiveOneFinding) {
  std::vector<Code> files(5, app());
  for (size_t index = 0; index < files.size(); ++index)
    files[index].subject = concat("part", index);
  const Report report = judge(files, {described(60), described(61)});
  ASSERT_THAT(codes_of(report), ElementsAre("arch-not-covered"));
  EXPECT_THAT(report.findings[0].headline, HasSubstr("5 files"));
}

TEST(RootCauses, GapsInNvidiasLibrariesAreOneNoteWhateverTheirCause) {
  const Code library{"libcublas.so.12",
                     {unit("sm_90"), unit("sm_80"), unit("compute_80-v8.7")},
                     Provenance::nvidia_library};
  EXPECT_EQ(outcome(library), "note partial-coverage");
}

TEST(RootCauses, ForAWheelWithSeveralListsTheDriverComesBeforeARebuild) {
  Code code{"a.whl:lib/a.so",
            {unit("sm_90"), unit("compute_80-v8.7")},
            Provenance::named,
            Version{12, 8}};
  code.needs.place = SearchedPlace::package;
  const auto fixes = [&] { return fixes_of(judge({code}, {described(90, "535.183.01")})); };
  EXPECT_EQ(fixes().at(0), "add 90-real to the architectures of that code in a.so");
  code.package.installer = Package::Installer::pip;
  EXPECT_THAT(fixes(),
              testing::IsSupersetOf({"add 90-real to the architectures of that code in a.so"}));
  EXPECT_EQ(fixes().at(0), "install driver 570.26 or newer");
}

}  // namespace
}  // namespace cudacompat::test
