#include "matrix/model/report.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

bool any_at_least(const std::vector<Finding>& findings, Severity severity) {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return finding.severity >= severity; });
}

}  // namespace

Verdict verdict_of(const Report& report, bool strict) {
  const Severity failing = strict ? Severity::warning : Severity::error;
  if (!report.unreadable.empty() || any_at_least(report.findings, failing)) return Verdict::fail;
  return report.judged ? Verdict::pass : Verdict::skip;
}

bool has_error(const std::vector<Finding>& findings) {
  return any_at_least(findings, Severity::error);
}

std::vector<Finding> worst_first(std::vector<Finding> findings) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.severity > b.severity; });
  return findings;
}

void append(Report& report, Report more) {
  append(report.summary, std::move(more.summary));
  append(report.tables, std::move(more.tables));
  append(report.findings, std::move(more.findings));
  append(report.unreadable, std::move(more.unreadable));
  report.judged = report.judged || more.judged;
}

std::string message_of(const Finding& finding) {
  std::string message = finding.headline;
  for (const Fact& fact : finding.facts) message += concat('\n', fact.label, ": ", fact.value);
  if (!finding.explanation.empty()) message += concat('\n', finding.explanation);
  return message;
}

std::string to_string(Severity severity) {
  constexpr const char* names[] = {"note", "warning", "error"};
  return names[static_cast<size_t>(severity)];
}

std::string to_string(Verdict verdict) {
  constexpr const char* names[] = {"pass", "fail", "skip"};
  return names[static_cast<size_t>(verdict)];
}

std::string to_string(Support support) {
  constexpr const char* names[] = {"native", "jit", "partial", "none", "unknown"};
  return names[static_cast<size_t>(support)];
}

}  // namespace cudacompat
