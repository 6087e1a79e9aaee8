#include "matrix/findings/explain.hpp"

#include "matrix/findings/code_meanings.hpp"
#include "matrix/findings/machine_messages.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/errors.hpp"

namespace cudacompat {
namespace {

constexpr const char* accepted_forms =
    "give an error number such as 209, a name such as cudaErrorNoDevice or CUDA_ERROR_NO_DEVICE, "
    "or a finding code such as ptx-too-new";

Report report_of(std::vector<std::string> summary, std::vector<Finding> findings = {}) {
  Report report;
  report.summary = std::move(summary);
  report.findings = std::move(findings);
  report.judged = true;
  return report;
}

enum class Detail { brief, full };

Finding note_on(FindingCode code, Detail detail) {
  const auto plain = [](std::string_view text) { return replace_all(std::string(text), "`", ""); };
  const CodeMeaning& row = meaning_of(code);
  std::string explanation(row.explanation);
  for (const auto& [cause, fix] : row.cases) explanation += concat("\n- ", cause, ". ", fix, '.');
  return finding_of(
      code, Severity::note,
      {plain(row.meaning), detail == Detail::full ? plain(explanation) : "", {plain(row.fix)}});
}

std::vector<Finding> causes_in_brief(const ErrorMeaning& meaning) {
  const Detail detail = meaning.causes.size() > 1 ? Detail::brief : Detail::full;
  std::vector<Finding> causes;
  for (const FindingCode code : meaning.causes) causes.push_back(note_on(code, detail));
  return causes;
}

// `opening` names the error.
Report explain_error(const CudaError& error, std::vector<std::string> opening) {
  const ErrorMeaning* meaning = meaning_of_error(error.number);
  if (meaning != nullptr) opening.emplace_back(meaning->text);
  if (meaning == nullptr || meaning->causes.empty()) {
    opening.emplace_back("It is not known as a sign of a build that does not fit the machine.");
    return report_of(std::move(opening));
  }
  opening.emplace_back(
      "`cudacompat doctor` and `cudacompat check PROGRAM` look for these causes, likeliest first:");
  return report_of(std::move(opening), causes_in_brief(*meaning));
}

std::string title_of(const CudaError& error) {
  return concat("Error ", error.number, " is ", join(names_of(error), " or "), '.');
}

std::string old_title_of(const CudaError& error) {
  const bool moved = error.number != error.old_number;
  return concat("Before CUDA ", errors_renumbered_in, ", runtime error ", error.old_number, " was ",
                names_of(error).front(), moved ? concat(", which is now ", error.number) : "", '.');
}

// The driver API's numbers never changed, so an old toolkit can also give one of those.
Report explain_number(int number, std::optional<Version> toolkit) {
  if (number == 0) return report_of({"0 is cudaSuccess or CUDA_SUCCESS: no error."});
  const CudaError* now = find_error(number);
  const CudaError* before = find_error_by_old_number(number);
  const bool is_old = toolkit && *toolkit < errors_renumbered_in;
  if (before != nullptr && (is_old || now == nullptr)) {
    return explain_error(*before, {old_title_of(*before)});
  }
  if (now == nullptr) throw InputError("no CUDA error ", number, " is known; ", accepted_forms);
  std::vector<std::string> opening{title_of(*now)};
  if (!toolkit && before != nullptr && before != now) {
    opening.push_back(concat('(', old_title_of(*before), " For that, give --toolkit.)"));
  }
  return explain_error(*now, std::move(opening));
}

Report explain_named_error(const CudaError& error) {
  std::vector<std::string> opening{title_of(error)};
  if (error.old_number >= 0 && error.old_number != error.number) {
    opening.push_back(concat("Before CUDA ", errors_renumbered_in, " the runtime's number for it ",
                             "was ", error.old_number, '.'));
  }
  return explain_error(error, std::move(opening));
}

[[noreturn]] void refuse(std::string_view subject) {
  std::vector<std::string> names = all_error_names();
  for (const FindingCode code : all_finding_codes()) names.push_back(to_string(code));
  const auto near = nearest(subject, names);
  throw InputError("'", subject, "' is no CUDA error and no finding code",
                   near ? concat(" (did you mean ", *near, "?)") : "", "; ", accepted_forms);
}

}  // namespace

Report explain(std::string_view subject, std::optional<Version> toolkit) {
  subject = trim(subject);
  if (const auto number = parse_number(subject)) return explain_number(*number, toolkit);
  if (subject == "cudaSuccess" || subject == "CUDA_SUCCESS") return explain_number(0, toolkit);
  if (strip_prefix(subject, "[")) strip_suffix(subject, "]");  // as a report prints a code
  if (const auto code = parse_finding_code(replace_all(lowercase(subject), "_", "-"))) {
    return report_of({}, {note_on(*code, Detail::full)});
  }
  if (const CudaError* error = find_error_by_name(subject)) return explain_named_error(*error);
  refuse(subject);
}

}  // namespace cudacompat
