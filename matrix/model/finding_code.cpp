#include "matrix/model/finding_code.hpp"

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

struct CodeRow {
  FindingCode code;
  const char* identifier;
  FindingTopic topic;
};

// Made from the same rows as the enumeration, so a code is its own index.
constexpr CodeRow rows[] = {
#define FINDING_CODE(identifier, topic, ...) \
  {FindingCode::identifier, #identifier, FindingTopic::topic},
#include "matrix/model/finding_code.def"
#undef FINDING_CODE
};

}  // namespace

FindingTopic topic_of(FindingCode code) { return rows[static_cast<size_t>(code)].topic; }

std::string to_string(FindingCode code) {
  return replace_all(rows[static_cast<size_t>(code)].identifier, "_", "-");
}

std::optional<FindingCode> parse_finding_code(std::string_view name) {
  for (const CodeRow& row : rows) {
    if (to_string(row.code) == name) return row.code;
  }
  return std::nullopt;
}

std::vector<FindingCode> all_finding_codes() {
  std::vector<FindingCode> codes;
  for (const CodeRow& row : rows) codes.push_back(row.code);
  return codes;
}

}  // namespace cudacompat
