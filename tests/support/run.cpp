#include "tests/support/run.hpp"

#include <regex.h>

#include <algorithm>
#include <chrono>

#include "probe/system/process.hpp"
#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

Outcome latest;
bool latest_is_shown = true;

void remember(const Outcome& run) {
  if (run.command == latest.command && run.seconds == latest.seconds) return;
  latest = run;
  latest_is_shown = false;
}

Texts matches_of(const std::string& text, const std::string& pattern, int flags) {
  regex_t regex;
  if (regcomp(&regex, pattern.c_str(), REG_EXTENDED | flags) != 0) stop("Bad pattern: " + pattern);
  Texts found;
  std::vector<regmatch_t> groups(regex.re_nsub + 1);
  for (size_t at = 0; at <= text.size();) {
    groups[0] = {static_cast<regoff_t>(at), static_cast<regoff_t>(text.size())};
    if (regexec(&regex, text.c_str(), groups.size(), groups.data(), REG_STARTEND) != 0) break;
    const auto [first, last] = groups.back();
    found.push_back(first < 0 ? "" : text.substr(first, last - first));
    at = std::max(groups[0].rm_eo, groups[0].rm_so + 1);
  }
  regfree(&regex);
  return found;
}

}  // namespace

const Outcome& Outcome::expect(bool met, const std::string& expectation, Line line) const {
  if (met) return *this;
  remember(*this);
  fail(line, "Expected " + expectation);
  return *this;
}

const Outcome& Outcome::exits(int expected, Line line) const {
  return expect(status == expected, concat("status ", expected, ", not ", status), line);
}

const Outcome& Outcome::gives_a_verdict(Line line) const {
  return expect(status <= 1, concat("status 0 or 1, not ", status), line);
}

const Outcome& Outcome::refuses(const std::string& pattern, Line line) const {
  const bool found = !find_all(errors, pattern).empty();
  return exits(2, line).expect(found, "a line of standard error to match: " + pattern, line);
}

const Outcome& Outcome::is_quiet(Line line) const {
  return expect(errors.empty(), "nothing on standard error", line);
}

const Outcome& Outcome::says(const std::string& text, Line line) const {
  return expect(contains(output, text), "the text: " + text, line);
}

const Outcome& Outcome::matches(const std::string& pattern, Line line) const {
  return expect(!matches_of(output, pattern, 0).empty(), "a match of: " + pattern, line);
}

const Outcome& Outcome::mentions(const std::string& pattern, Line line) const {
  const std::string words = join(split(output + ' ' + errors, " \n"), " ");
  const bool found = !matches_of(words, pattern, REG_ICASE).empty();
  return expect(found, "a mention of: " + pattern, line);
}

const Outcome& Outcome::never(const std::string& pattern, Line line) const {
  const bool absent = matches_of(output + '\n' + errors, pattern, REG_ICASE | REG_NEWLINE).empty();
  return expect(absent, "no mention of: " + pattern, line);
}

Outcome run(const std::string& command, int limit_in_seconds) {
  const auto start = std::chrono::steady_clock::now();
  Command shell;
  shell.arguments = {"/bin/sh", "-c", command};
  shell.time_limit = std::chrono::seconds(limit_in_seconds);
  const ProcessResult result = run_process(shell);
  const bool crashed = result.end == ProcessResult::End::crashed;
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  Outcome outcome{command, result.status + (crashed ? 128 : 0), result.output, result.errors,
                  took.count()};
  remember(outcome);
  if (!crashed && result.end != ProcessResult::End::exited) stop("It " + describe_end(result));
  return outcome;
}

std::string must(const std::string& command) {
  Outcome step = run(command);
  if (step.status != 0) stop("The set-up failed.");
  return std::move(step.output);
}

Outcome tool(const std::string& arguments, const std::string& before) {
  return run(concat(before, before.empty() ? "" : " ", "cudacompat ", arguments));
}

Outcome report(const std::string& arguments, const std::string& before) {
  return tool(arguments + " --format json", before);
}

Outcome check(const std::string& arguments, const std::string& before) {
  return report(concat("check ", arguments, contains(arguments, "--gpu ") ? "" : " --gpu H100",
                       contains(arguments, "--driver ") ? "" : " --driver 580.178.04"),
                before);
}

std::string scripted(const std::string& variables) {
  return "LD_LIBRARY_PATH=$DRIVER " + variables;
}

std::string quote(const std::string& text) { return "'" + replace_all(text, "'", "'\\''") + "'"; }

Texts lines_of(const std::string& text) {
  Texts lines;
  for (size_t at = 0; at < text.size(); at += lines.back().size() + 1) {
    lines.push_back(text.substr(at, text.find('\n', at) - at));
  }
  return lines;
}

Texts find_all(const std::string& text, const std::string& pattern) {
  return matches_of(text, pattern, REG_NEWLINE);
}

std::string take_transcript() {
  if (latest_is_shown) return "";
  latest_is_shown = true;
  return concat("$ ", latest.command, '\n', latest.output, latest.errors, "[status ", latest.status,
                "]\n");
}

}  // namespace cudacompat::test
