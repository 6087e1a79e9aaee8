#include "probe/binary/ptx.hpp"

#include <algorithm>

#include "probe/binary/bytes.hpp"

namespace cudacompat {
namespace {

bool is_word_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '$' || c == '.' || c == '%';
}

bool starts_definition(std::string_view token) {
  return token == ".entry" || token == ".func" || token == ".global" || token == ".const";
}

// A file that was cut short ends inside a body or a declaration.
bool is_complete(PtxTokens tokens) {
  std::int64_t depth = 0;
  bool in_definition = false;
  for (std::string_view token; !(token = tokens.next()).empty();) {
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (starts_definition(token) || token == ".visible") in_definition = true;
    if (token == ";" || token == "}") in_definition = false;
  }
  return depth == 0 && !in_definition;
}

}  // namespace

std::string_view PtxTokens::next() {
  skip_blanks();
  const std::string_view token = rest_.substr(0, token_length());
  rest_.remove_prefix(token.size());
  return token;
}

void PtxTokens::skip_past(std::string_view end) {
  const size_t at = rest_.find(end);
  rest_.remove_prefix(at == rest_.npos ? rest_.size() : at + end.size());
}

size_t PtxTokens::token_length() const {
  if (rest_.empty() || rest_[0] == '\0') return 0;
  if (rest_[0] == '"') return std::min(rest_.find('"', 1), rest_.size()) + 1;
  const auto end = std::find_if_not(rest_.begin(), rest_.end(), is_word_part);
  return std::max<size_t>(1, end - rest_.begin());
}

void PtxTokens::skip_blanks() {
  while (!rest_.empty()) {
    const char c = rest_[0];
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
      rest_.remove_prefix(1);
    } else if (c == '/' && strip_prefix(rest_, "//")) {
      skip_past("\n");
    } else if (c == '/' && strip_prefix(rest_, "/*")) {
      skip_past("*/");
    } else {
      return;
    }
  }
}

bool is_ptx(std::string_view text) {
  PtxTokens tokens(text);
  return tokens.next() == ".version" && parse_version(tokens.next());
}

bool is_all_comment(std::string_view text) {
  return text.find('\0') == text.npos && PtxTokens(text).next().empty();
}

std::optional<Arch> ptx_target(std::string_view text) {
  PtxTokens tokens(text);
  tokens.next();  // .version
  tokens.next();
  std::string_view target = tokens.next() == ".target" ? tokens.next() : "";
  const bool prefixed = strip_prefix(target, "sm_") || strip_prefix(target, "compute_");
  return prefixed ? parse_arch(target) : std::nullopt;
}

Image read_ptx_file(std::string_view text) {
  PtxTokens tokens(text);
  const auto isa = tokens.next() == ".version" ? parse_version(tokens.next()) : std::nullopt;
  const auto arch = ptx_target(text);
  if (!isa || !arch) throw FormatError("truncated or corrupt: the PTX names no version and target");
  if (!is_complete(tokens)) throw FormatError("truncated: the PTX ends inside a definition");
  Image image{ImageKind::ptx, *arch, *isa};
  image.size = text.size();
  return image;
}

bool ptx_has_code(std::string_view text) {
  PtxTokens tokens(text);
  for (std::string_view token, previous; !(token = tokens.next()).empty(); previous = token) {
    if (starts_definition(token) && previous != ".extern") return true;
  }
  return false;
}

}  // namespace cudacompat
