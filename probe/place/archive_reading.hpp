// The half of file_reading that goes by a file's content, and opens archives to any depth. A large
// member passes through a temporary file with no name; nothing is written where a member's name
// says.
#pragma once

#include "probe/place/file_reading.hpp"

namespace cudacompat {

// From a file's first bytes.
bool is_worth_reading(Bytes start, std::string_view name, const ReadRequest& request);
// Throws what the whole file suffers from. The trouble of one member goes into that member's
// reading.
SharedReading read_content(const FileContent& content, const ReadRequest& request);
SharedReading failed_reading(const std::exception& error);

}  // namespace cudacompat
