// The model of the loader finds a symbol missing exactly where `ldd -r` does.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// Releases of one library, each in the folder of its name. The program was linked with `new`.
void make_releases_of_nvjitlink() {
  const std::string name = "libnvJitLink.so.12";
  const std::string older = "void __nvJitLinkCreate_12_4() {}";
  const std::string newer = older + "void __nvJitLinkCreate_12_9() {}";
  stand_in("old/" + name, name, older);
  stand_in("new/" + name, name, newer);
  stand_in("other_version/built", "libnvJitLink.so.13", newer);
  copy("other_version/built", "other_version/" + name);
}

void expect_agreement_with_ldd(const std::string& variables, const std::string& file,
                               int& failures) {
  const std::string loader = run(concat(variables, " ldd -r ", file, " 2>&1")).output;
  const bool is_undefined =
      contains(loader, "undefined symbol") || contains(loader, "not found (required by");
  const Texts codes =
      report(concat("check ", file, " --gpu H100"), variables).values("findings/*/code");
  EXPECT_EQ(std::count(codes.begin(), codes.end(), "symbol-missing") != 0, is_undefined)
      << variables << '\n'
      << loader;
  failures += is_undefined ? 1 : 0;
}

TEST(LoaderModel, ASymbolIsMissingWhereLddSaysSo) {
  make_releases_of_nvjitlink();
  const std::string caller = object_calling({"__nvJitLinkCreate_12_9"});
  int failures = 0;
  int trials = 0;
  for (const char* tags : {"--enable-new-dtags", "--disable-new-dtags"}) {
    for (const char* bundled : {"old", "new"}) {
      shared_library("libext.so", {device_code("90-real")},
                     {.needs = caller + " new/libnvJitLink.so.12",
                      .rpath = concat("$ORIGIN/", bundled),
                      .flags = tags});
      SCOPED_TRACE(concat(tags, ' ', bundled));
      for (const char* variables :
           {"", "LD_LIBRARY_PATH=$PWD/old", "LD_LIBRARY_PATH=$PWD/new:$PWD/old",
            "LD_LIBRARY_PATH=$PWD/other_version", "LD_PRELOAD=$PWD/old/libnvJitLink.so.12",
            "LD_PRELOAD=$PWD/new/libnvJitLink.so.12"}) {
        expect_agreement_with_ldd(variables, "./libext.so", failures);
        ++trials;
      }
    }
  }
  EXPECT_GT(failures, trials / 4);
  EXPECT_LT(failures, trials * 3 / 4);
}

}  // namespace
}  // namespace cudacompat::test
