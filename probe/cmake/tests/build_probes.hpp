#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cudacompat {

// Builds every probe of the plan in `work`. One that does not compile is left to its test, so that
// it cannot break the project's build. Throws InputError.
void build_probes(const std::filesystem::path& work);

// Why a probe does not exist; nothing if it does. Throws InputError if the build has not run.
std::optional<std::string> complaint_about(const std::filesystem::path& program);

}  // namespace cudacompat
