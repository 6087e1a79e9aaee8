// What we say of toolkits and flags is what a real nvcc does.
#include <gtest/gtest.h>

#include <set>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

const Texts toolkits{"12.0", "12.4", "12.9", "13.0", "13.2"};

// The two ways to name a toolkit: by our tables, and by asking its compiler.
Texts options_for(const std::string& version) {
  return {" --toolkit " + version, " --nvcc " + toolkit_program("nvcc", version)};
}

Outcome dry_run(const std::string& version, const std::string& flags) {
  return run(toolkit_program("nvcc", version) + " --dryrun -c x.cu " + flags);
}

std::set<std::string> image_names_in(const std::string& text) {
  const Texts names = find_all(text, "sm_\\w+|compute_\\w+|lto_\\w+");
  return {names.begin(), names.end()};
}

TEST(RealCompilers, AcceptTheTargetsThatWeSay) {
  for (const std::string& version : toolkits) {
    for (int number :
         {35, 50, 61, 70, 72, 75, 80, 87, 88, 89, 90, 100, 101, 103, 107, 110, 120, 121}) {
      for (const std::string& arch : {concat(number), concat(number, 'a'), concat(number, 'f')}) {
        const bool refused = dry_run(version, "-arch=sm_" + arch).status != 0;
        for (const std::string& option : options_for(version)) {
          const Outcome ours = report(concat("check --gpu H100 --archs ", arch, option));
          const std::string codes = join(ours.values("findings/*/code"), " ");
          ours.expect(contains(codes, "arch-unsupported") == refused, "what nvcc does");
        }
      }
    }
  }
}

TEST(RealCompilers, MakeOfAllAllMajorAndTheDefaultWhatWeSay) {
  for (const std::string& version : toolkits) {
    for (const std::string& word : Texts{"all", "all-major", ""}) {
      std::string steps = dry_run(version, word.empty() ? "" : "-arch=" + word).errors;
      steps = join(find_all(steps, "kind=\\w+,sm=\\w+"), " ");
      steps = replace_all(replace_all(steps, "kind=elf,sm=", "sm_"), "kind=ptx,sm=", "compute_");
      for (const std::string& option : options_for(version)) {
        const Outcome ours =
            report("check --gpu H100" + option + (word.empty() ? "" : " --archs " + word));
        EXPECT_EQ(image_names_in(ours.value("summary/0")), image_names_in(steps));
      }
    }
  }
}

TEST(RealCompilers, ReadFlagsAsWeDo) {
  for (const std::string& flags : Texts{
           report("suggest --gpu T4,H100 --spelling nvcc").value("archs"),
           "-arch=sm_90a",
           "-arch compute_80 -code sm_86,sm_90,compute_80",
           "-arch=sm_80 -arch=sm_86 --generate-code=arch=compute_75,code=[sm_75,sm_80]",
           R"(-gencode arch=compute_80,code=\"sm_80,compute_80\")",
           "-gencode arch=compute_100f,code=sm_103",
           "-arch=all-major",
       }) {
    const std::string fatbin = device_code("", {.flags = flags, .toolkit = "13.2"});
    const std::string built = join(report("inspect " + fatbin).values("files/0/images"), " ");
    const Outcome ours = report("check --toolkit 13.2 --gpu H100 --archs " + quote(flags));
    EXPECT_EQ(image_names_in(ours.value("summary/0")), image_names_in(built));
  }
}

}  // namespace
}  // namespace cudacompat::test
