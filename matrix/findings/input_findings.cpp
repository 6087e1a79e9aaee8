#include "matrix/findings/input_findings.hpp"

#include <algorithm>

#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"

namespace cudacompat {

Finding files_passed_over(const std::vector<UnreadableInput>& files) {
  constexpr size_t files_shown = 5;
  Finding finding{FindingCode::not_judged, Severity::warning,
                  concat(counted(files.size(), "file"), " that may hold code could not be read")};
  for (const UnreadableInput& file : files) {
    if (finding.facts.size() < files_shown)
      finding.facts.push_back({"file", concat(file.path, ": ", file.reason)});
    finding.subjects.push_back(file.path);
  }
  if (files.size() > files_shown)
    finding.facts.push_back(
        {"and", concat(files.size() - files_shown, " more; --format json names them all")});
  return finding;
}

std::string name_of_loose_images(const Code& merged) {
  return concat(merged.container_count, " loose cubins and PTX files");
}

std::vector<std::string> describe_files(const std::vector<Code>& codes, size_t given_count) {
  size_t files = 0;
  size_t dependencies = 0;
  Version open;
  for (size_t index = 0; index < codes.size(); ++index) {
    const Code& code = codes[index];
    if (!code.units.empty()) ++(index < given_count ? files : dependencies);
    const bool is_open =
        code.toolkit_is_lower_bound && code.provenance == Provenance::named && !code.is_loose;
    if (is_open && code.package.installer == Package::Installer::none)
      open = std::max(open, code.toolkit.value_or(open));
  }
  std::vector<std::string> lines{concat("device code in ", counted(files, "file"))};
  if (dependencies != 0)
    lines[0] += concat(" and ", dependencies, dependencies == 1 ? " dependency" : " dependencies");
  if (open != Version{}) {
    lines.push_back(concat("toolkit: at least CUDA ", open,
                           "; a newer runtime may be linked in, and --toolkit settles it"));
  }
  return lines;
}

Report loading_report(const std::vector<Code>& codes) {
  size_t given = 0;
  size_t refused = 0;
  size_t left = 0;
  std::vector<std::string> files;
  for (const Code& code : codes) {
    if (!code.was_offered_to_driver) continue;
    const size_t left_before = left;
    for (const Unit& unit : code.units) {
      ++(unit.replies.empty() ? left : given);
      refused += std::any_of(unit.replies.begin(), unit.replies.end(),
                             [](const DriverReply& reply) { return reply.error != 0; });
    }
    if (left != left_before) files.push_back(code.subject);
  }
  Report report;
  if (given != 0)
    report.summary = {
        concat("the driver loaded ", given - refused, " of ", counted(given, "container"))};
  if (left == 0) return report;
  report.findings = {
      {FindingCode::not_judged,
       Severity::note,
       concat(counted(left, "container"), " left unloaded, and judged by the rules alone"),
       {{"in", join_first(files, 3)}},
       "The driver is not given code that lies in a package or awaits a device link, and it needs "
       "a free GPU. "
       "CUDACOMPAT_LOAD_TIMEOUT sets how many seconds it may take.",
       {},
       files}};
  return report;
}

std::vector<std::string> describe_list(const Code& code, bool was_given,
                                       const std::string& compiler) {
  return {
      concat(was_given ? "list read as: " : "the compiler's default list: ",
             describe(code.units.front().images)),
      code.toolkit_is_lower_bound
          ? concat("toolkit: not known, so at least CUDA ", *code.toolkit, "; --toolkit settles it")
          : concat("toolkit: CUDA ", *code.toolkit, compiler.empty() ? "" : " (" + compiler + ')')};
}

Finding toolkit_unknown() {
  return {FindingCode::not_judged,
          Severity::warning,
          "cannot tell whether the driver is new enough for the toolkit",
          {},
          "No toolkit was named and no nvcc was found.",
          {{"name it with --toolkit or --nvcc"}}};
}

}  // namespace cudacompat
