// PTX text, read as far as its top-level declarations.
#pragma once

#include <string_view>
#include <vector>

#include "matrix/model/image.hpp"

namespace cudacompat {

// Words, strings and single marks, without the comments. The end is an empty token.
class PtxTokens {
 public:
  explicit PtxTokens(std::string_view text) : rest_(text) {}

  std::string_view next();
  void skip_past(std::string_view end);
  std::string_view rest() const { return rest_; }

 private:
  size_t token_length() const;
  void skip_blanks();

  std::string_view rest_;
};

// Whether the first thing after any comments is a .version directive with a number.
bool is_ptx(std::string_view text);
// The start of a file cannot tell while it holds only comments.
bool is_all_comment(std::string_view text);
std::optional<Arch> ptx_target(std::string_view text);

// Reads a whole PTX file. Throws FormatError if it lacks a target or is cut short.
Image read_ptx_file(std::string_view text);
// Whether it defines a function or a variable.
bool ptx_has_code(std::string_view text);

}  // namespace cudacompat
