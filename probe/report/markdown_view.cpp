#include "probe/report/markdown_view.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "probe/report/printable.hpp"

namespace cudacompat {
namespace {

bool is_letter_or_digit(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// An underscore inside a word is plain text, and most are: sm_86.
bool is_markup_at(const std::string& text, size_t at) {
  const std::string_view letter(&text[at], 1);
  if (letter == "_") {
    return at == 0 || !is_letter_or_digit(text[at - 1]) || !is_letter_or_digit(text[at + 1]);
  }
  const bool starts_link =
      text.compare(at, 3, "://") == 0 ||
      (letter == "." && ends_with(lowercase(text.substr(at < 3 ? 0 : at - 3, 3)), "www"));
  return starts_link || contains("\\`*[]<>|~&#$@", letter);
}

std::string escaped(std::string_view raw) {
  const std::string text = printable(raw);
  std::string safe;
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_markup_at(text, at)) safe += '\\';
    safe += text[at];
  }
  return safe;
}

// At the start of a line, "- ", "+ ", "1. " and a rule of dashes are markup too.
std::string paragraph(std::string_view raw) {
  std::string text = escaped(trim(raw));
  const size_t mark = text.find_first_not_of("0123456789");
  const bool numbered =
      mark > 0 && mark != std::string::npos && contains(".)", text.substr(mark, 1));
  if (numbered || starts_with(text, "-") || starts_with(text, "+")) text.insert(mark, "\\");
  return text + "\n\n";
}

// The fence is longer than any run of backticks inside.
std::string code_span(std::string_view raw) {
  const std::string text = printable(raw);
  std::string fence = "`";
  while (contains(text, fence)) fence += '`';
  const char* gap = fence.size() > 1 ? " " : "";
  return concat(fence, gap, text, gap, fence);
}

std::string cell_as_markdown(const TableCell& cell) {
  const bool stands_out = cell.support == Support::none || cell.support == Support::partial;
  return stands_out && !cell.text.empty() ? concat("**", escaped(cell.text), "**")
                                          : escaped(cell.text);
}

std::string table_as_markdown(const Table& table) {
  size_t width = table.header.size();
  for (const auto& row : table.rows) width = std::max(width, row.size());
  std::string text = table.title.empty() ? "" : concat("### ", escaped(table.title), "\n\n");
  std::string rule;
  for (size_t i = 0; i < width; ++i) {
    text += concat("| ", i < table.header.size() ? escaped(table.header[i]) : "", ' ');
    rule += "|---";
  }
  text += concat("|\n", rule, "|\n");
  for (const auto& row : table.rows) {
    for (const TableCell& cell : row) text += concat("| ", cell_as_markdown(cell), ' ');
    text += "|\n";
  }
  return text + '\n';
}

std::string finding_as_markdown(const Finding& finding) {
  std::string text = concat("**", finding.severity, ":** ", escaped(finding.headline), " (`",
                            finding.code, "`)\n\n");
  for (const std::string& part : split(finding.explanation, "\n")) text += paragraph(part);
  for (const Fact& fact : finding.facts) {
    text += concat("- ", escaped(fact.label), ": ", escaped(fact.value), '\n');
  }
  for (const Fix& fix : finding.fixes) {
    text += concat(&fix == finding.fixes.data() ? "- fix: " : "- or: ", code_span(fix.text), '\n');
  }
  return ends_with(text, "\n\n") ? text : text + '\n';
}

}  // namespace

std::string report_as_markdown(const Report& report, std::optional<Verdict> verdict) {
  std::string text = verdict ? concat("## CUDA compatibility: ", *verdict, "\n\n") : "";
  for (const std::string& line : report.summary) text += paragraph(line);
  for (const Table& table : report.tables) text += table_as_markdown(table);
  for (const Finding& finding : worst_first(report.findings)) text += finding_as_markdown(finding);
  for (const UnreadableInput& input : report.unreadable) {
    text += concat("**unreadable:** ", escaped(input.path), ": ", escaped(input.reason), "\n\n");
  }
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace cudacompat
