// The JSON of `inspect`, which holds enough to be judged again without the binaries.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "probe/audit/audit.hpp"

namespace cudacompat {

nlohmann::ordered_json audit_as_json(const Audit& audit);

// Whether a file starts as JSON does.
bool is_saved_audit(const std::string& path);
// Both read formats 1 and 2, and throw InputError with the reason.
Audit parse_saved_audit(std::string_view text);
Audit read_saved_audit(const std::string& path, bool with_dependencies);

}  // namespace cudacompat
