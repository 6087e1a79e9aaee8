// NVIDIA's own binaries: the toolkit's libraries, and releases that are not kept here.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

Texts toolkit_libraries() {
  Texts paths = lines_of(must("realpath " + quote(toolkit_root()) + "/lib*/lib*.so* | sort -u"));
  if (!contains(join(paths, " "), "/libcublasLt")) skip_for_missing("libcublas");
  for (std::string& path : paths) path = quote(path);
  return paths;
}

using ImageCounts = std::map<std::string, int>;

ImageCounts listed_by_cuobjdump(const std::string& path) {
  const Outcome listing = run(toolkit_program("cuobjdump", "13.2") + " -lelf -lptx -all " + path);
  ImageCounts counts;
  for (const std::string& arch : find_all(listing.output, R"(\.sm_(\w+)\.cubin$)"))
    ++counts["sm_" + arch];
  for (const std::string& arch : find_all(listing.output, R"(\.sm_(\w+)\.ptx$)"))
    ++counts["compute_" + arch];
  return counts;
}

// With those flags it lists no LTO IR, and it drops the f of a family target.
ImageCounts as_cuobjdump_counts(const Texts& images) {
  ImageCounts counts;
  for (const std::string& image : images) {
    const Texts sides = split(replace_all(image, "f=", "="), "=");
    if (!starts_with(image, "lto")) counts[sides[0]] += std::stoi(sides[1]);
  }
  return counts;
}

TEST(SlowToolkitLibraries, CountsAgreeWithCuobjdump) {
  for (const std::string& path : toolkit_libraries()) {
    ImageCounts theirs = listed_by_cuobjdump(path);
    const Outcome inspected = report("inspect " + path);
    ImageCounts ours = as_cuobjdump_counts(inspected.values("files/*/images"));
    const Texts roles = inspected.values("files/*/units/*/role");
    if (roles.empty() || roles != Texts(roles.size(), "searched")) {
      EXPECT_EQ(ours, theirs);
      continue;
    }
    // cuobjdump looks only in the usual sections.
    EXPECT_NE(ours, theirs);
    for (const auto& [image, count] : theirs) EXPECT_GE(ours[image], count) << image;
  }
}

TEST(SlowToolkitLibraries, NoneFailsOnTheH100) {
  const Outcome result = check(join(toolkit_libraries(), " "));
  EXPECT_GT(result.passes().finds("error", {}).values("coverage").size(), 3U);
}

TEST(SlowToolkitLibraries, StrayContainersDoNotPassADroppedGpu) {
  const Outcome result = check(join(toolkit_libraries(), " ") + " --gpu V100");
  const size_t rows = std::max<size_t>(result.values("coverage").size(), 1);
  result.has("coverage/*/result", Texts(rows, "none"));
}

// Inspects a file under CUDACOMPAT_TEST_RELEASES; tests/README.md says how to fill that folder.
Outcome inspect_release(const std::string& name, const std::string& toolkit,
                        const std::string& oldest, const std::string& driver) {
  if (std::getenv("CUDACOMPAT_TEST_RELEASES") == nullptr)
    skip("CUDACOMPAT_TEST_RELEASES is not set");
  const Texts found = lines_of(must("find \"$CUDACOMPAT_TEST_RELEASES\"/ -name " + quote(name)));
  if (found.empty()) skip("CUDACOMPAT_TEST_RELEASES holds no " + name);
  check(quote(found[0])).passes();
  Outcome inspected = report("inspect " + quote(found[0]));
  inspected.has("files/0/toolkit", {toolkit}).has("files/0/min_driver", {driver});
  EXPECT_TRUE(starts_with(inspected.values("files/0/images").at(0), oldest + '='));
  return inspected;
}

TEST(SlowReleases, OldLibrariesThatCuobjdumpRefuses) {
  inspect_release("libcurand.so.9.2", "9.2", "sm_30", "396.26");
  inspect_release("libcusparse.so.11", "11.8", "sm_35", "450.80.02");
}

TEST(SlowReleases, WheelsOfOneReleaseAgreeAcrossSystems) {
  const std::string wheel = "nvidia_curand_cu12-10.3.7.77-*";
  const Outcome x86 = inspect_release(wheel + "x86_64.whl", "12.6", "sm_50", "525.60.13");
  for (const auto& [tag, driver] :
       {std::pair{"aarch64.whl", "525.60.13"}, {"win_amd64.whl", "528.33"}}) {
    inspect_release(wheel + tag, "12.6", "sm_50", driver)
        .has("files/0/images", x86.values("files/0/images"))
        .has("files/0/gpus", x86.values("files/0/gpus"));
  }
}

}  // namespace
}  // namespace cudacompat::test
