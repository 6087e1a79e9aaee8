// Files that are read in place, without holding them in memory. All throw std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace cudacompat {

class OpenFile {
 public:
  // For reading.
  explicit OpenFile(const std::filesystem::path& path);
  // An empty file with no name in the folder for temporary files. It goes when it is closed.
  OpenFile();
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  // Up to `size` bytes. For a few, this is far cheaper than mapping the file.
  std::string_view read_at(std::uint64_t offset, char* buffer, size_t size) const;
  void append(std::string_view bytes);

 private:
  friend class MappedFile;
  std::intptr_t handle_;
};

// A regular file, mapped read-only.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path)
      : MappedFile(std::make_unique<OpenFile>(path)) {}
  explicit MappedFile(std::unique_ptr<OpenFile> file);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view content() const { return content_; }
  bool holds(std::string_view part) const {
    const std::less<const char*> before;
    return !before(part.data(), content_.data()) &&
           before(part.data(), content_.data() + content_.size());
  }
  // Null for a small file, which is closed at once so that thousands can be mapped.
  const OpenFile* large_file() const { return large_file_.get(); }
  // Takes a part of a large file out of this process's memory. It can still be read afterwards.
  void release(std::string_view part) const;

 private:
  static constexpr size_t large_size = size_t{4} << 20;

  std::string_view content_;
  std::unique_ptr<OpenFile> large_file_;
};

// Releases the pages behind a reader that goes through part of a map from start to end.
class ReleaseBehind {
 public:
  ReleaseBehind(const MappedFile* source, std::string_view part) : source_(source), part_(part) {}
  ~ReleaseBehind() { release(part_.size()); }
  ReleaseBehind(const ReleaseBehind&) = delete;
  ReleaseBehind& operator=(const ReleaseBehind&) = delete;

  void advance_to(size_t offset) {
    if (offset >= released_ + step) release(offset);
  }

 private:
  static constexpr size_t step = size_t{2} << 20;

  void release(size_t offset) {
    if (source_ != nullptr) source_->release(part_.substr(released_, offset - released_));
    released_ = offset;
  }

  const MappedFile* source_;
  std::string_view part_;
  size_t released_ = 0;
};

// From now on, reading a map whose file has shrunk ends the process with this message and status,
// and not by a signal. The message must be a literal.
void exit_if_a_mapped_file_shrinks(const char* message, int status);

}  // namespace cudacompat
