#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/model/finding_code.hpp"
#include "matrix/model/image.hpp"
#include "matrix/model/machine.hpp"

namespace cudacompat {

enum class Severity { note, warning, error };
enum class Verdict { pass, fail, skip };
// How code runs on one GPU. `partial`: some of its units cannot.
enum class Support { native, jit, partial, none, unknown };

struct Fix {
  std::string text;
};

struct Fact {
  std::string label;
  std::string value;
  bool lists_hosts = false;  // a terminal shows only the first lines of these
};

// One root cause, the facts behind it, then fixes, cheapest first.
struct Finding {
  FindingCode code = FindingCode::driver_failed;
  Severity severity = Severity::error;
  std::string headline;  // no capital, no full stop
  std::vector<Fact> facts;
  std::string explanation;  // whole sentences; views wrap them
  std::vector<Fix> fixes;
  std::vector<std::string> subjects;  // every file, target or package that it is about
  std::vector<std::string> gpus;      // likewise
};

struct TableCell {
  std::string text;
  std::optional<Support> support;  // colours the cell; the text must read without it
};

struct Table {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<TableCell>> rows;
};

struct UnreadableInput {
  std::string path;
  std::string reason;
};

struct Report {
  std::vector<std::string> summary;  // lines shown first: what was judged, and how it was read
  std::vector<Table> tables;
  std::vector<Finding> findings;
  std::vector<UnreadableInput> unreadable;  // any of these means exit status 2
  bool judged = false;                      // if not, and nothing failed, the verdict is skip
};

// `strict` makes warnings fail.
Verdict verdict_of(const Report& report, bool strict = false);
bool has_error(const std::vector<Finding>& findings);
std::vector<Finding> worst_first(std::vector<Finding> findings);
void append(Report& report, Report more);

// The headline, facts and explanation as one text, without the fixes.
std::string message_of(const Finding& finding);
std::string to_string(Severity severity);
std::string to_string(Verdict verdict);
std::string to_string(Support support);

}  // namespace cudacompat
