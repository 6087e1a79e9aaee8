// The entries of docs/troubleshooting.md, and `explain`, come from matrix/model/finding_code.def.
#include <gmock/gmock.h>

#include <cctype>
#include <cstdlib>
#include <fstream>

#include "matrix/findings/code_meanings.hpp"
#include "matrix/findings/explain.hpp"
#include "matrix/model/text.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string paragraph(const std::string& text) {
  constexpr size_t width = 100;
  std::string lines;
  std::string line;
  for (const std::string& word : split(text, " ")) {
    if (line.size() + word.size() >= width) lines += std::exchange(line, "") + '\n';
    line += (line.empty() ? "" : " ") + word;
  }
  return concat('\n', lines, line, '\n');
}

std::string entry_for(FindingCode code) {
  const CodeMeaning& row = meaning_of(code);
  std::string text = concat(row.meaning, ". ", row.explanation);
  text[0] = static_cast<char>(std::toupper(text[0]));
  std::string entry = concat("\n### ", code, '\n', paragraph(text));
  if (row.cases.empty()) return entry + paragraph(concat("Fix: ", row.fix, '.'));
  entry += "\n| Cause | Fix |\n|---|---|\n";
  for (const auto& [cause, fix] : row.cases) entry += concat("| ", cause, " | ", fix, " |\n");
  return entry;
}

std::string all_entries() {
  const std::pair<FindingTopic, const char*> sections[] = {
      {FindingTopic::machine, "The machine"},
      {FindingTopic::build, "The build"},
      {FindingTopic::both, "The build and the machine together"},
      {FindingTopic::release, "A list or a release"}};
  std::string text;
  for (const auto& [topic, title] : sections) {
    text += concat("\n## ", title, '\n');
    for (const FindingCode code : all_finding_codes()) {
      if (topic_of(code) == topic) text += entry_for(code);
    }
  }
  return text;
}

TEST(TroubleshootingPage, HasTheEntryOfEveryCode) {
  const std::string path = SOURCE_FOLDER "/docs/troubleshooting.md";
  const std::string page = read_file(path);
  const std::string wanted = page.substr(0, page.find("\n## The machine\n")) + all_entries();
  if (std::getenv("CUDACOMPAT_REWRITE_DOCS") != nullptr) std::ofstream(path) << wanted;
  EXPECT_EQ(read_file(path), wanted)
      << "Rewrite it: CUDACOMPAT_REWRITE_DOCS=1 ctest --test-dir build -R TroubleshootingPage";
}

TEST(Explain, KnowsEveryCodeByItsName) {
  for (const FindingCode code : all_finding_codes()) {
    const Finding finding = explain(concat('[', code, ']'), std::nullopt).findings.at(0);
    EXPECT_EQ(finding.code, code);
    EXPECT_THAT(message_of(finding) + finding.fixes.at(0).text, Not(HasSubstr("`")));
  }
  EXPECT_THAT(explain("gpu-hidden", std::nullopt).findings.at(0).explanation,
              HasSubstr("srun --gres=gpu:1"));
}

TEST(Explain, LinksErrorsToTheCodesThatExplainThem) {
  const std::pair<const char*, FindingCode> links[] = {
      {"36", FindingCode::call_too_new},     {"222", FindingCode::nvrtc_mismatch},
      {"225", FindingCode::load_failed},     {"302", FindingCode::symbol_missing},
      {"500", FindingCode::driver_mismatch}, {"719", FindingCode::kernel_stub},
      {"101", FindingCode::gpu_busy}};
  for (const auto& [number, code] : links) {
    EXPECT_THAT(explain(number, std::nullopt).findings,
                Contains(testing::Field(&Finding::code, code)))
        << number;
  }
}

TEST(FindingCodes, HaveTheirTopics) {
  EXPECT_TRUE(is_about_machine(FindingCode::launcher_failed));
  EXPECT_FALSE(is_about_machine(FindingCode::driver_too_old));
  EXPECT_EQ(parse_finding_code("no-32bit"), FindingCode::no_32bit);
  EXPECT_EQ(parse_finding_code("no_32bit"), std::nullopt);
}

}  // namespace
}  // namespace cudacompat
