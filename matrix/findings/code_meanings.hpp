// What finding codes and CUDA's error numbers mean, on any machine.
#pragma once

#include <string_view>
#include <vector>

#include "matrix/model/finding_code.hpp"

namespace cudacompat {

// The texts of a row of finding_code.def. They may have Markdown's code spans.
struct CodeMeaning {
  struct Case {
    std::string_view cause;
    std::string_view fix;
  };

  std::string_view meaning;  // no capital, no full stop
  std::string_view explanation;
  std::string_view fix;
  std::vector<Case> cases;
};

const CodeMeaning& meaning_of(FindingCode code);

struct ErrorMeaning {
  int number;
  std::string_view text;
  std::vector<FindingCode> causes;  // likeliest first; none for a fault in the program itself
};

// Null for the many errors that only a program's own use of the API can cause.
const ErrorMeaning* meaning_of_error(int number);

}  // namespace cudacompat
