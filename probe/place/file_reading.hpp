// Reads one file for all that a check can need of it: device code, the members of an archive, or
// text that says who owns files and where libraries are.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "probe/binary/binary.hpp"
#include "probe/place/archive_member.hpp"

namespace cudacompat {

struct FileReading;
// Null for a file that is of no interest.
using SharedReading = std::shared_ptr<const FileReading>;

struct ArchiveEntry : ArchiveMember {
  SharedReading reading;
};

struct FileReading {
  std::optional<Binary> binary;
  std::optional<std::vector<ArchiveEntry>> archive;
  std::string text;
  std::string error;         // why it is unreadable
  bool cannot_open = false;  // it is an archive of a kind that is not supported
};

struct ReadRequest {
  ReadOptions options;
  // In an environment or a root, archives, static libraries and objects are never loaded.
  bool is_installed = false;
  bool is_layer = false;  // of an image, so what is inside it is installed
  // Called from several threads, with the bytes of an archive that are done.
  std::function<void(std::uint64_t)> on_progress;
};

// Each catches what goes wrong, and gives it as the reading's error. `is_named` says that the user
// named the file, which must then be of a known kind.
SharedReading read_file_on_disk(const std::filesystem::path& path, const ReadRequest& request,
                                bool is_named = false);
SharedReading read_standard_input(const ReadRequest& request);

// By the name alone: a library, a package or a file of device code.
bool is_named_like_code(std::string_view path);
// Whether the text of a file at this path is kept, and the part of it that is.
bool is_wanted_text(std::string_view path);
std::string useful_part_of(std::string_view path, std::string_view text);

std::string reason_for(const std::exception& error);

}  // namespace cudacompat
