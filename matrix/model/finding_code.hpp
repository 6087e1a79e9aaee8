// The codes of findings. Each is one row of finding_code.def.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudacompat {

enum class FindingCode {
#define FINDING_CODE(identifier, ...) identifier,
#include "matrix/model/finding_code.def"
#undef FINDING_CODE
};

// What a code is about. `both` is the build and the machine together; `release` includes lists.
enum class FindingTopic { machine, build, both, release };

FindingTopic topic_of(FindingCode code);
inline bool is_about_machine(FindingCode code) { return topic_of(code) == FindingTopic::machine; }

// The public name, such as "ptx-too-new".
std::string to_string(FindingCode code);
std::optional<FindingCode> parse_finding_code(std::string_view name);
std::vector<FindingCode> all_finding_codes();

}  // namespace cudacompat
