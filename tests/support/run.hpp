// Runs commands as a user types them, and states what must come of them.
//
// Every test starts in an empty folder of its own, with `cudacompat` on PATH and $DRIVER naming the
// folder of the scripted driver. A failure prints the command and all that it printed.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/text.hpp"

namespace cudacompat::test {

using Texts = std::vector<std::string>;

// The line of the test at which a failure is reported. Leave it to its default.
struct Line {
  Line(const char* in = __builtin_FILE(), int at = __builtin_LINE()) : file(in), number(at) {}
  const char* file;
  int number;
};

// A finished command. Each expectation fails the test if it is not met, and they can be chained.
// Patterns are POSIX extended regular expressions.
struct Outcome {
  std::string command;
  int status = 0;  // 128 and up for a signal
  std::string output;
  std::string errors;
  double seconds = 0;

  const Outcome& expect(bool met, const std::string& expectation, Line = Line()) const;
  const Outcome& exits(int expected, Line = Line()) const;
  const Outcome& passes(Line line = Line()) const { return exits(0, line); }
  const Outcome& fails(Line line = Line()) const { return exits(1, line); }
  // Status 0 or 1, for what may be a warning or an error.
  const Outcome& gives_a_verdict(Line = Line()) const;
  // Status 2, and a line of standard error has the pattern.
  const Outcome& refuses(const std::string& pattern, Line = Line()) const;
  // Standard error is empty.
  const Outcome& is_quiet(Line = Line()) const;

  // Standard output holds this very text.
  const Outcome& says(const std::string& text, Line = Line()) const;
  // The pattern is found in standard output. A dot also matches the end of a line.
  const Outcome& matches(const std::string& pattern, Line = Line()) const;
  // The pattern is found in either stream, whatever the case and however the text is wrapped.
  const Outcome& mentions(const std::string& pattern, Line = Line()) const;
  // No line of either stream has the pattern, in any case.
  const Outcome& never(const std::string& pattern, Line = Line()) const;

  // The values at a path in JSON output, such as "files/0/toolkit". A step "*" takes every element
  // and "code=no-gpu" those with that member. An array gives its elements, an object "key=value"s.
  Texts values(const std::string& path) const;
  // The same, where there must be exactly one.
  std::string value(const std::string& path) const;
  const Outcome& has(const std::string& path, const Texts& expected, Line = Line()) const;

  // These are the codes of all the findings in JSON output, or of all with one severity.
  const Outcome& finds(const Texts& codes, Line = Line()) const;
  const Outcome& finds(const std::string& severity, const Texts& codes, Line = Line()) const;
  // There is a finding with this code, and the text is in its message or its fixes.
  const Outcome& explains(const std::string& code, const std::string& text, Line = Line()) const;
  // With this status, the one finding has this code, and each text is in its message or its fixes.
  const Outcome& diagnoses(int expected, const std::string& code, const Texts& texts = {},
                           Line = Line()) const;
  // These are the rows of the coverage, as "FILE NAME: RESULT", sorted and without repeats.
  const Outcome& covers(const Texts& expected, Line = Line()) const;
};

// Runs a line in the shell. One that takes longer than the limit ends the test.
Outcome run(const std::string& command, int limit_in_seconds = 300);
// The same for a step of the set-up: it ends the test if it fails. Returns standard output.
std::string must(const std::string& command);

// Runs `cudacompat ARGUMENTS`. `before` holds variables or a wrapper, as in "NO_COLOR=1".
Outcome tool(const std::string& arguments, const std::string& before = "");
// The same with `--format json`.
Outcome report(const std::string& arguments, const std::string& before = "");
// The report of `check`, for an H100 and driver 580.178.04 unless the arguments name others.
Outcome check(const std::string& arguments, const std::string& before = "");
// A `before` that puts the scripted driver in place, with these variables.
std::string scripted(const std::string& variables = "");

// One word for the shell.
std::string quote(const std::string& text);
Texts lines_of(const std::string& text);
// What the pattern's last group holds, or else the whole pattern, for each match within a line.
Texts find_all(const std::string& text, const std::string& pattern);

// The latest command with its output, for a failure to print. Empty if it was taken already.
std::string take_transcript();

}  // namespace cudacompat::test
