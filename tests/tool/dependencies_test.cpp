// Libraries are found as the system's loader finds them, and judged.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// The name of the folder from which libdep.so is taken, in a list of paths; none if it is not.
Texts folder_of_libdep(const std::string& paths) { return find_all(paths, "(\\w+)/libdep.so"); }

Texts where_we_find_libdep(const std::string& path, const std::string& before = "") {
  return folder_of_libdep(
      join(report("inspect " + path, before).values("dependencies/*/path"), " "));
}

TEST(Dependencies, TheOrderOfSearchIsThatOfTheSystemLoader) {
  shared_library("tagged/libdep.so", {device_code("90-real")});
  shared_library("environment/libdep.so", {device_code("90-real")});
  shared_library("tagged/libmiddle.so", {}, {.needs = "tagged/libdep.so"});
  for (const char* tags : {"--enable-new-dtags", "--disable-new-dtags"}) {
    for (const char* needed : {"tagged/libdep.so", "tagged/libmiddle.so"}) {
      shared_library(
          "app/libapp.so", {},
          {.needs = needed, .rpath = "${ORIGIN}/absent:$ORIGIN/../tagged", .flags = tags});
      for (const std::string& before : Texts{"", "LD_LIBRARY_PATH=$PWD/environment"}) {
        const Texts loaded = folder_of_libdep(run(before + " ldd app/libapp.so").output);
        EXPECT_EQ(where_we_find_libdep("app/libapp.so", before), loaded) << tags << ' ' << needed;
      }
    }
  }
}

TEST(Dependencies, TheLibraryPathFindsWhatIsOtherwiseReported) {
  shared_library("elsewhere/libdep.so", {device_code("80-real")});
  shared_library("libapp.so", {device_code("90-real")}, {.needs = "elsewhere/libdep.so"});
  check("libapp.so")
      .passes()
      .finds("warning", {"dependency-not-found"})
      .explains("dependency-not-found", "libdep.so");
  check("libapp.so --strict").fails();
  check("libapp.so --library-path elsewhere").fails();
}

TEST(Dependencies, TheSystemCacheIsUsed) {
  need_library("libzstd.so.1 ", "libzstd1");
  const std::string needed = shared_library("link/libzstd.so.1", {});
  check(shared_library("libapp.so", {device_code("90-real")}, {.needs = needed})).finds({});
}

TEST(Dependencies, OriginIsWhereALinkedProgramReallyLies) {
  shared_library("real/libdep.so", {device_code("90-real")});
  must("gcc -o real/app -Wl,--no-as-needed,-rpath,'$ORIGIN' -Lreal -ldep " +
       write("app.c", "int main() {}"));
  fs::create_symlink("real/app", "link");
  EXPECT_EQ(where_we_find_libdep("link"), Texts{"real"});
}

TEST(Dependencies, ALibraryForAnotherProcessorIsPassedOver) {
  shared_library("arm/libdep.so", {device_code("80-real")}, {.target = "aarch64-linux-gnu"});
  shared_library("x86/libdep.so", {device_code("90-real")});
  shared_library("app", {}, {.needs = "x86/libdep.so", .rpath = "$ORIGIN/arm:$ORIGIN/x86"});
  EXPECT_EQ(where_we_find_libdep("app"), Texts{"x86"});
}

TEST(Dependencies, LibrariesThatNeedEachOtherAreJudgedOnce) {
  const Texts code{device_code("90-real")};
  shared_library("dist/liba.so", code);
  shared_library("dist/libb.so", code, {.needs = "dist/liba.so", .rpath = "$ORIGIN"});
  shared_library("dist/new/liba.so", code, {.needs = "dist/libb.so", .rpath = "$ORIGIN"});
  copy("dist/new/liba.so", "dist/liba.so");
  check("dist/liba.so").has("coverage/*/result", Texts(2, "native"));
  check("dist").has("coverage/*/result", Texts(3, "native"));
}

TEST(Dependencies, AMissingRuntimeStillSetsTheOldestDriver) {
  shared_library("libapp.so", {device_code("90-real", {.toolkit = "12.4"})},
                 {.needs = shared_library("link/libcudart.so.13", {})});
  check("libapp.so --driver 570.26").finds("error", {"driver-too-old"});
}

TEST(Dependencies, TheDriverIsNeitherFollowedNorMissed) {
  shared_library("link/libcuda.so.1", {device_code("80-real")});
  shared_library("libapp.so", {device_code("90-real")}, {.needs = "link/libcuda.so.1"});
  check("libapp.so").finds({});
  check("libapp.so --library-path link").finds({});
}

TEST(Dependencies, HowMuchAGapMattersDependsOnWhoseLibraryItIs) {
  for (const auto& [name, severity] :
       {std::pair{"libdep.so", "error"}, {"libcublas.so.13", "note"}}) {
    shared_library(name, {device_code("80-real"), device_code("90-real")});
    check(shared_library("libapp.so", {}, {.needs = name, .rpath = "$ORIGIN"}))
        .finds(severity, {"partial-coverage"});
  }
  check("libdep.so").finds("error", {"partial-coverage"});
}

TEST(Dependencies, ADamagedOneIsUnreadableInput) {
  shared_library("libdep.so", {device_code("90-real")});
  shared_library("libapp.so", {device_code("90-real")}, {.needs = "libdep.so", .rpath = "$ORIGIN"});
  fs::resize_file("libdep.so", 2000);
  EXPECT_TRUE(ends_with(check("libapp.so").exits(2).value("unreadable/0/path"), "libdep.so"));
}

TEST(Dlls, OneBesideTheProgramIsFoundWhateverItsCase) {
  for (const std::string& target : {windows_64, windows_32}) {
    const std::string kernels =
        dll(target + "/kernels.dll", {device_code("80-real")}, {.target = target});
    dll(target + "/app.dll", {}, {.needs = kernels, .target = target});
    fs::rename(kernels, target + "/KERNELS.DLL");
    check(target + "/app.dll").covers({"KERNELS.DLL: none"});
  }
}

TEST(Dlls, TheRuntimeSetsTheOldestDriver) {
  dll("app.dll", {device_code("90-real", {.toolkit = "12.4"})},
      {.needs = dll("link/cudart64_12.dll", {}), .target = windows_64});
  report("inspect app.dll")
      .has("files/*/min_driver", {"528.33"})
      .has("files/*/toolkit_is_lower_bound", {"false"});
}

}  // namespace
}  // namespace cudacompat::test
