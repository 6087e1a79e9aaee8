#include "matrix/rules/assessment.hpp"

#include <algorithm>

namespace cudacompat {

bool Assessment::fails() const {
  return std::any_of(problems.begin(), problems.end(),
                     [](const Problem& problem) { return problem.severity == Severity::error; });
}

const Problem* Assessment::find(Cause cause) const {
  for (const Problem& problem : problems) {
    if (problem.cause == cause) return &problem;
  }
  return nullptr;
}

Support worse_of(Support a, Support b) {
  for (const Support bad : {Support::none, Support::partial, Support::unknown, Support::jit}) {
    if (a == bad || b == bad) return bad;
  }
  return Support::native;
}

bool is_older(const Driver& a, const Driver& b) {
  if (!a.cuda || !b.cuda) return !a.cuda && b.cuda;
  if (*a.cuda != *b.cuda) return *a.cuda < *b.cuda;
  return a.version && b.version && is_older(*a.version, *b.version);
}

Driver newer_of(const Driver& a, const Driver& b) { return is_older(a, b) ? b : a; }

}  // namespace cudacompat
