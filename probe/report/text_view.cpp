#include "probe/report/text_view.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "probe/report/printable.hpp"

namespace cudacompat {
namespace {

constexpr size_t wrap_width = 96;
constexpr const char* red = "1;31";
constexpr const char* green = "32";
constexpr const char* yellow = "33";
constexpr const char* cyan = "36";

std::string paint(const std::string& text, const char* style, bool colour) {
  return colour ? concat("\x1b[", style, 'm', text, "\x1b[0m") : text;
}

const char* style_of(Severity severity) {
  return severity == Severity::error ? red : severity == Severity::warning ? yellow : cyan;
}

const char* style_of(Support support) {
  return support == Support::native ? green : support == Support::none ? red : yellow;
}

// In characters, not bytes. Those that start with 0xcc are accents on the one before.
size_t width_of(std::string_view text) {
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80 && byte != '\xcc'; };
  return static_cast<size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string padding(const std::string& text, size_t width) {
  return std::string(width - std::min(width, width_of(text)), ' ');
}

// Breaks a list of hosts after its commas, and cuts one that would fill the screen.
std::string host_lines(std::string_view hosts, size_t indent, Severity severity) {
  const size_t most_lines = severity == Severity::error ? 6 : 3;
  const size_t room = wrap_width - std::min(indent, wrap_width / 2);
  std::string text;
  for (size_t line = 1; hosts.size() > room; ++line) {
    if (line == most_lines) return text + "... --format json and --format html name them all";
    const size_t comma = std::min(hosts.rfind(',', room), hosts.find(',', room));
    if (comma == std::string_view::npos) break;
    text += concat(hosts.substr(0, comma + 1), '\n', std::string(indent, ' '));
    hosts = trim(hosts.substr(comma + 1));
  }
  return concat(text, hosts);
}

std::string wrapped(std::string_view paragraph) {
  std::string text;
  std::string line = " ";
  for (const std::string& word : split(paragraph, " ")) {
    if (line.size() > 1 && line.size() + word.size() >= wrap_width) {
      text += line + '\n';
      line = " ";
    }
    line += ' ' + printable(word);
  }
  return text + line + '\n';
}

std::string table_as_text(Table table, bool colour) {
  std::vector<TableCell> header;
  for (const std::string& name : table.header) header.push_back({name});
  if (!header.empty()) table.rows.insert(table.rows.begin(), header);
  std::vector<size_t> widths;
  for (auto& row : table.rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      row[i].text = printable(row[i].text);
      widths[i] = std::max(widths[i], width_of(row[i].text));
    }
  }
  std::string text = table.title.empty() ? "" : printable(table.title) + '\n';
  for (const auto& row : table.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      const TableCell& cell = row[i];
      text += "  " + (cell.support ? paint(cell.text, style_of(*cell.support), colour) : cell.text);
      if (i + 1 < row.size()) text += padding(cell.text, widths[i]);
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string finding_as_text(const Finding& finding, bool colour) {
  std::string text =
      concat(paint(to_string(finding.severity) + ":", style_of(finding.severity), colour), ' ',
             printable(finding.headline), " [", finding.code, "]\n");
  size_t width = 0;
  for (const Fact& fact : finding.facts) width = std::max(width, fact.label.size());
  for (const Fact& fact : finding.facts) {
    const std::string value = printable(fact.value);
    text += concat("  ", printable(fact.label), padding(fact.label, width + 2),
                   fact.lists_hosts ? host_lines(value, width + 4, finding.severity) : value, '\n');
  }
  for (const std::string& paragraph : split(finding.explanation, "\n")) text += wrapped(paragraph);
  for (const Fix& fix : finding.fixes) {
    text += concat(&fix == finding.fixes.data() ? "  fix: " : "   or: ", printable(fix.text), '\n');
  }
  return text;
}

std::string report_as_text(const Report& report, bool colour) {
  std::string text;
  for (const std::string& line : report.summary) text += printable(line) + '\n';
  for (const Table& table : report.tables) text += table_as_text(table, colour);
  for (const Finding& finding : worst_first(report.findings))
    text += finding_as_text(finding, colour);
  return text;
}

std::string verdict_as_text(Verdict verdict, bool colour) {
  const char* style = verdict == Verdict::pass ? green : verdict == Verdict::fail ? red : yellow;
  return concat("verdict: ", paint(to_string(verdict), style, colour), '\n');
}

}  // namespace cudacompat
