#include "probe/report/html_view.hpp"

#include <set>

#include "matrix/model/text.hpp"
#include "probe/report/html_style.hpp"
#include "probe/report/printable.hpp"

namespace cudacompat {
namespace {

// Users' text goes only between tags, never into an attribute.
std::string html_escaped(std::string_view text) {
  return replace_all(replace_all(replace_all(printable(text), "&", "&amp;"), "<", "&lt;"), ">",
                     "&gt;");
}

std::string element(std::string_view tag, std::string_view text,
                    const std::string& css_class = "") {
  return concat('<', tag, css_class.empty() ? "" : concat(" class=\"", css_class, '"'), '>',
                html_escaped(text), "</", tag, '>');
}

std::string row_as_html(const std::vector<TableCell>& row) {
  std::string html = "<tr>";
  for (const TableCell& cell : row) {
    const std::string css_class = cell.support ? to_string(*cell.support) : "";
    html += element(&cell == row.data() ? "th" : "td", cell.text, css_class);
  }
  return html + "</tr>\n";
}

std::string table_as_html(const Table& table) {
  std::string html = table.title.empty() ? "" : element("h2", table.title);
  html += "\n<div class=\"grid\"><table>\n<thead><tr>";
  for (const std::string& title : table.header) html += element("th", title);
  html += "</tr></thead>\n<tbody>\n";
  for (const auto& row : table.rows) html += row_as_html(row);
  return html + "</tbody></table></div>\n";
}

std::string legend_of(const std::vector<Table>& tables) {
  constexpr const char* meanings[] = {"runs machine code", "runs after the driver compiles PTX",
                                      "some kernels cannot run", "cannot run", "cannot be judged"};
  std::set<Support> shown;
  for (const Table& table : tables) {
    for (const auto& row : table.rows) {
      for (const TableCell& cell : row) {
        if (cell.support) shown.insert(*cell.support);
      }
    }
  }
  std::string html;
  for (const Support support : shown) {
    html += element("span", meanings[static_cast<size_t>(support)], to_string(support)) + ' ';
  }
  return html.empty() ? "" : concat("<p class=\"legend\">", html, "</p>\n");
}

std::string finding_as_html(const Finding& finding) {
  std::string html =
      concat("<article class=\"", finding.severity, "\"><h3>", finding.severity, ": ",
             html_escaped(finding.headline), " <small>", finding.code, "</small></h3>\n<dl>");
  for (const Fact& fact : finding.facts)
    html += element("dt", fact.label) + element("dd", fact.value);
  html += "</dl>\n";
  for (const std::string& part : split(finding.explanation, "\n")) html += element("p", part);
  html += "\n<dl>";
  for (const Fix& fix : finding.fixes) {
    html += concat(element("dt", &fix == finding.fixes.data() ? "fix" : "or"), "<dd>",
                   element("code", fix.text), "</dd>");
  }
  return html + "</dl></article>\n";
}

std::string head_of(std::optional<Verdict> verdict) {
  constexpr const char* title = "CUDA compatibility";
  return concat(
      "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n<title>",
      title, verdict ? concat(": ", *verdict) : "", "</title>\n<style>", html_style,
      "</style>\n</head>\n<body>\n<h1>", title, ' ',
      verdict ? element("span", to_string(*verdict), to_string(*verdict)) : "", "</h1>\n");
}

}  // namespace

std::string report_as_html(const Report& report, std::optional<Verdict> verdict) {
  std::string html = head_of(verdict);
  for (const std::string& line : report.summary) html += element("p", line) + '\n';
  for (const Table& table : report.tables) html += table_as_html(table);
  html += legend_of(report.tables);
  if (!report.findings.empty()) html += "<h2>Findings</h2>\n";
  for (const Finding& finding : worst_first(report.findings)) html += finding_as_html(finding);
  if (!report.unreadable.empty()) html += "<h2>Unreadable files</h2>\n";
  for (const UnreadableInput& input : report.unreadable) {
    html += element("p", concat(input.path, ": ", input.reason)) + '\n';
  }
  return html + "</body>\n</html>\n";
}

}  // namespace cudacompat
