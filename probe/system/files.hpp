#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cudacompat {

// Nothing if it cannot be read. Also reads /proc and /sys, whose files report no size.
std::optional<std::string> try_read_file(const std::filesystem::path& path);
// Throws InputError with the name and the reason.
std::string read_file(const std::filesystem::path& path);
// A file or pipe of UTF-8 that a user hands us, without byte-order marks. Throws InputError if it
// is empty, is no text, or is larger than the limit.
std::string read_text_file(const std::string& path, int limit_in_mib);
// Readers see the old content or the new, never a part. Throws InputError.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace cudacompat
