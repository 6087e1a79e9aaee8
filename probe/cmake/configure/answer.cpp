#include "probe/cmake/configure/answer.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/cmake/request/record.hpp"
#include "probe/report/printable.hpp"
#include "probe/report/text_view.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

std::string set_command(const char* variable, const std::string& value) {
  return concat("set(", variable, ' ', cmake_quoted(value), ")\n");
}

std::string findings_as_text(const Report& report, Severity severity) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (finding.severity == severity) text += finding_as_text(finding, false);
  }
  return text;
}

// Their gaps are by design, and the target's test shows them.
bool is_about_nvidias_libraries(const Finding& finding) {
  const auto is_nvidias = [](const std::string& subject) {
    return find_nvidia_library(subject) != nullptr;
  };
  return !finding.subjects.empty() &&
         std::all_of(finding.subjects.begin(), finding.subjects.end(), is_nvidias);
}

// A note gets one line, so that a healthy configure stays short.
std::string summary_of(const Report& report) {
  std::string text;
  for (const std::string& line : report.summary) text += printable(line) + '\n';
  for (const Finding& finding : report.findings) {
    if (finding.severity != Severity::note || is_about_nvidias_libraries(finding)) continue;
    text += concat(printable(finding.headline), " [", finding.code, "]\n");
  }
  return text;
}

}  // namespace

void write_answer(const std::filesystem::path& work, const Answer& answer) {
  const Report& report = answer.report;
  write_file_atomically(
      work / "answer.cmake",
      concat(set_command("verdict", to_string(verdict_of(report, answer.is_strict))),
             set_command("summary", summary_of(report)),
             set_command("warnings", findings_as_text(report, Severity::warning)),
             set_command("errors", findings_as_text(report, Severity::error)),
             set_command("has_tests", answer.has_tests ? "ON" : "OFF"),
             set_command("has_probes", answer.has_probes ? "ON" : "OFF"),
             set_command("locations", answer.locations),
             set_command("stamps", join(answer.stamps, ";"))));
}

}  // namespace cudacompat
