// The rules against what a real GPU and NVIDIA's own tools did.
#include <fstream>
#include <map>

#include "matrix/model/text.hpp"
#include "matrix/rules/image_choice.hpp"
#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> read_table(const std::string& name) {
  std::ifstream file(concat(TEST_DATA, '/', name));
  std::vector<Row> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    Row& row = rows.emplace_back(1);
    bool quoted = false;
    for (const char letter : trim(line)) {
      if (letter == '"') {
        quoted = !quoted;
      } else if (letter == ',' && !quoted) {
        row.emplace_back();
      } else {
        row.back() += letter;
      }
    }
  }
  return rows;
}

Machine h100_with(const std::string& environment) {
  Machine machine = real_machine({90}, "580.178.04");
  if (environment == "CUDA_FORCE_PTX_JIT=1") machine.jit.forced_by = "CUDA_FORCE_PTX_JIT";
  if (environment == "CUDA_DISABLE_PTX_JIT=1") machine.jit.disabled_by = "CUDA_DISABLE_PTX_JIT";
  return machine;
}

TEST(Launches, EveryListGetsTheVerdictAndTheImageThatTheH100Gave) {
  const std::map<std::string, std::string> causes{{"209", "arch-not-covered"},
                                                  {"500", "arch-not-covered"},
                                                  {"222", "ptx-too-new"},
                                                  {"223", "jit-disabled"}};
  const auto rows = read_table("h100-launches.csv");
  ASSERT_EQ(rows.size(), 115U);
  for (const Row& row : rows) {
    SCOPED_TRACE(join(row, ","));
    const Code code = build(std::string(trim(row[1] + ' ' + row[2])), row[0]);
    const Report report = judge({code}, {h100_with(row[3])});
    if (row[4] != "0") {
      EXPECT_THAT(codes_of(report), testing::ElementsAre(causes.at(row[4])));
      continue;
    }
    ASSERT_EQ(verdict_of(report), Verdict::pass);
    EXPECT_EQ(concat(cuda_arch_of(*assess_on(code, h100_with(row[3])).image)), row[5]);
  }
}

TEST(CompilerOracle, TheRulesAcceptWhatPtxasAndNvlinkAccept) {
  const auto rows = read_table("compiler-oracle.csv");
  ASSERT_EQ(rows.size(), 53U);
  std::map<std::string, std::vector<std::string>> gpus_of;
  for (const Row& row : rows) gpus_of.try_emplace(row[0], split(row[2], " "));
  std::vector<std::string> differences;
  for (const Row& row : rows) {
    for (const ImageKind kind : {ImageKind::ptx, ImageKind::cubin}) {
      const std::vector<Image> images{{kind, parse_arch(row[1]).value()}};
      const std::string accepted = concat(' ', row[kind == ImageKind::ptx ? 2 : 3], ' ');
      for (const std::string& gpu : gpus_of[row[0]]) {
        const Choice choice = choose_image(images, parse_version(row[0]), *parse_capability(gpu));
        if ((choice.image != nullptr) == contains(accepted, ' ' + gpu + ' ')) continue;
        differences.push_back(concat(row[0], ' ', images[0], " on ", gpu));
      }
    }
  }
  // That pair fails on a real GB10, and nvlink 13.2 refuses it too.
  EXPECT_THAT(differences, testing::ElementsAre("12.9 sm_120a on 121"));
}

}  // namespace
}  // namespace cudacompat::test
