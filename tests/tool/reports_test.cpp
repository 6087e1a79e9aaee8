// The support table in each format. Pages are read back with a real HTML parser.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

using Table = std::vector<Texts>;

// Writes page.html, from the tool's HTML or from its Markdown as GitHub renders it.
void render(const std::string& arguments, const std::string& format) {
  write("page.html", tool(concat(arguments, " --format ", format)).output);
  if (format != "markdown") return;
  write("page.html",
        must(program("cmark-gfm", "cmark-gfm") + " -e table -e strikethrough --unsafe page.html"));
}

std::string from_page(const std::string& xpath) {
  const std::string text =
      must(program("xmllint", "libxml2-utils") + " --html page.html --xpath " + quote(xpath));
  return std::string(trim(text));
}

Table table_of_page() {
  Table rows(std::stoul(from_page("count(//tr)")));
  for (size_t row = 0; row < rows.size(); ++row) {
    std::string cells = "concat(''";
    for (int column = 1; column <= 9; ++column)
      cells += concat(", (//tr)[", row + 1, "]/*[", column, "], '\n'");
    rows[row] = split(from_page(cells + ')'), "\n");
  }
  return rows;
}

const std::string pytorch = "check --archs '7.5;8.0;8.6;9.0;10.0;12.0' --toolkit 13.0 --gpu all";
// The cubin that each GPU takes from PyTorch 2.11. It ships no PTX, so every other GPU is left out.
const std::map<std::string, std::string> pytorch_images{
    {"7.5", "sm_75"},   {"8.0", "sm_80"},   {"8.6", "sm_86"},   {"8.9", "sm_86"},
    {"9.0", "sm_90"},   {"10.0", "sm_100"}, {"10.3", "sm_100"}, {"10.7", "sm_100"},
    {"12.0", "sm_120"}, {"12.1", "sm_120"}};

void expect_table_of_pytorch(const Table& rows) {
  EXPECT_EQ(rows.at(0), (Texts{"GPU", "CC", "Image", "Oldest driver", "R580+", "R615+"}));
  std::set<std::string> unseen{"1.0", "3.5", "6.1", "7.0", "8.7", "11.0"};
  for (const auto& [capability, image] : pytorch_images) unseen.insert(capability);
  for (size_t row = 1; row < rows.size(); ++row) {
    const std::string& cc = rows[row].at(1);
    Texts expected{"-", "-", "NO", "NO"};
    if (pytorch_images.contains(cc))
      expected = {pytorch_images.at(cc), "580.65.06", "native", "native"};
    if (cc == "10.7") expected = {"sm_100", "615", "NO", "native"};
    EXPECT_EQ(Texts(rows[row].begin() + 2, rows[row].end()), expected) << cc;
    unseen.erase(cc);
  }
  EXPECT_EQ(join(unseen, " "), "");
}

TEST(PyTorchTable, InTheTerminal) {
  const std::string text = tool(pytorch).output;
  const size_t start = text.find('\n', text.find("driver branch\n"));
  Table rows;
  for (const std::string& line : split(text.substr(start, text.find("\nerror") - start), "\n")) {
    rows.push_back(split(replace_all(line, "  ", "\t"), "\t"));
    for (std::string& cell : rows.back()) cell = std::string(trim(cell));
  }
  expect_table_of_pytorch(rows);
}

TEST(PyTorchTable, InMarkdown) {
  render(pytorch, "markdown");
  expect_table_of_pytorch(table_of_page());
}

TEST(PyTorchTable, InHtml) {
  render(pytorch, "html");
  expect_table_of_pytorch(table_of_page());
}

TEST(PyTorchTable, InJson) {
  const Outcome result = report(pytorch).fails().finds("warning", {"no-forward-ptx"});
  for (const auto& [capability, image] : pytorch_images)
    result.has("coverage/cc=" + capability + "/image", {image});
  EXPECT_EQ(result.values("coverage").size() - result.values("coverage/result=none/cc").size(),
            pytorch_images.size());
}

struct NamesStayText : testing::Test {
  void SetUp() override {
    write("f.csv",
          concat("host,name,compute_cap,driver_version\n", name, ',', name, ",7.0,550.54.15\n"));
  }

  // In the table, in the headline, and as the host.
  void expect_three_times_in(const std::string& text) const {
    EXPECT_EQ(find_all(replace_all(text, shown, "<NAME>"), "<NAME>").size(), 3U) << text;
  }

  void expect_plain_text_in(const std::string& format) const {
    render(arguments, format);
    const Texts row = table_of_page().at(1);
    EXPECT_EQ((Texts{row.at(0), row.at(1)}), (Texts{shown, "7.0"}));
    expect_three_times_in(from_page("string(/)"));
    EXPECT_EQ(from_page("count(//script|//a|//em|//del|//img|//link|//@src|//@href)"), "0");
  }

  const std::string arguments = "check --archs 80 --toolkit 12.4 --machine f.csv";
  const std::string name = "<script>x()</script> a|b *c* _d_ [e](f) `g` &lt; \\ ~~h~~ \x1b[2J";
  const std::string shown = replace_all(name, "\x1b", "\\x1b");
};

TEST_F(NamesStayText, InTheTerminal) { expect_three_times_in(tool(arguments).output); }
TEST_F(NamesStayText, InMarkdown) { expect_plain_text_in("markdown"); }
TEST_F(NamesStayText, InHtml) { expect_plain_text_in("html"); }

}  // namespace
}  // namespace cudacompat::test
