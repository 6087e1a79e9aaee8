// Whole programs, built by nvcc. Where an H100 ran the same program, the verdict is its own.
#include <gtest/gtest.h>

#include <set>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// The columns of h100-launches.csv.
struct RecordedLaunch {
  std::string toolkit, archs, flags, environment, error, cuda_arch;
};

std::vector<RecordedLaunch> recorded_launches() {
  std::vector<RecordedLaunch> launches;
  for (const std::string& line :
       split(read_file(in_source("tests/data/h100-launches.csv")), "\r\n")) {
    Texts cells(1);
    bool in_quotes = false;
    for (const char letter : line) {
      if (letter == '"') {
        in_quotes = !in_quotes;
      } else if (letter == ',' && !in_quotes) {
        cells.emplace_back();
      } else {
        cells.back() += letter;
      }
    }
    launches.push_back({cells[0], cells[1], cells[2], cells[3], cells[4], cells.at(5)});
  }
  return {launches.begin() + 1, launches.end()};
}

void expect_agreement(const RecordedLaunch& launch) {
  SCOPED_TRACE(concat("CUDA ", launch.toolkit, ' ', launch.archs, ' ', launch.flags));
  write("main.cu", R"(
    __global__ void report(int* out) {
    #ifdef __CUDA_ARCH__
      *out = __CUDA_ARCH__;
    #endif
    }
    int main() { report<<<1, 1>>>(nullptr); })");
  nvcc("program", gencode(launch.archs) + launch.flags + " main.cu", launch.toolkit);
  const Outcome verdict = check("program", launch.environment);
  const std::map<std::string, std::string> finding_for{{"209", "arch-not-covered"},
                                                       {"500", "arch-not-covered"},
                                                       {"222", "ptx-too-new"},
                                                       {"223", "jit-disabled"}};
  if (launch.error == "0") {
    verdict.passes().finds("error", {}).has("coverage/0/cuda_arch", {launch.cuda_arch});
  } else {
    verdict.fails().finds("error", {finding_for.at(launch.error)});
  }
}

TEST(RecordedLaunches, OneOfEachKindGetsTheVerdictOfTheH100) {
  const std::set<Texts> kinds{
      {"13.2", "90", ""},
      {"13.2", "75;80;86;89", ""},
      {"12.9", "89", ""},
      {"13.0", "80", "-rdc=true"},
      {"13.0", "80-real", "-rdc=true"},
      {"12.9", "", "-arch=sm_80 -dlto"},
      {"13.0", "", "-gencode=arch=compute_80,code=sm_90"},
  };
  auto launches = recorded_launches();
  std::erase_if(launches, [&](const RecordedLaunch& launch) {
    return !kinds.contains({launch.toolkit, launch.archs, launch.flags});
  });
  EXPECT_GT(launches.size(), kinds.size());
  for (const RecordedLaunch& launch : launches) expect_agreement(launch);
}

TEST(SlowRecordedLaunches, EachGetsTheVerdictOfTheH100) {
  const auto launches = recorded_launches();
  EXPECT_GT(launches.size(), 100U);
  for (const RecordedLaunch& launch : launches) expect_agreement(launch);
}

// Checks a container that nvcc would not make, of images given as "TOOLKIT ENTRY".
Outcome check_container_of(const Texts& images) {
  std::string command = toolkit_program("fatbinary", "13.2") + " --create=mixed.fatbin -64";
  for (const std::string& image : images) {
    const Texts words = split(image, " ");
    const bool ptx = ends_with(image, "-virtual");
    command += concat(
        " --image3=kind=", ptx ? "ptx" : "elf", ",sm=", split(words[1], "-")[0],
        ",file=", device_code(words[1], {.kind = ptx ? "ptx" : "cubin", .toolkit = words[0]}));
  }
  must(command);
  return check("mixed.fatbin");
}

TEST(ChoiceOfImage, TheNearestPtxIsFinal) {
  check_container_of({"13.0 80-virtual", "13.2 89-virtual"}).finds("error", {"ptx-too-new"});
  check_container_of({"13.2 80-virtual", "13.0 89-virtual"})
      .passes()
      .has("coverage/0/image", {"compute_89"});
}

TEST(ChoiceOfImage, ASpecificTargetWinsWithinItsKind) {
  for (const auto& [images, picked] : std::map<Texts, std::string>{
           {{"13.0 90-real", "13.0 90a-real"}, "sm_90a"},
           {{"13.0 90a-real", "13.0 90-real"}, "sm_90a"},
           {{"13.0 90-virtual", "13.0 90a-virtual"}, "compute_90a"},
           {{"13.0 90-real", "13.0 90a-virtual"}, "sm_90"},
       }) {
    check_container_of(images).passes().has("coverage/0/image", {picked});
  }
}

}  // namespace
}  // namespace cudacompat::test
