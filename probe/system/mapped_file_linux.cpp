#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <system_error>

#include "probe/system/mapped_file.hpp"

namespace cudacompat {
namespace {

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

}  // namespace

// Without O_NONBLOCK, opening a pipe would wait for a writer.
OpenFile::OpenFile(const std::filesystem::path& path)
    : handle_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (handle_ < 0) fail(errno);
}

OpenFile::OpenFile() {
  std::string name = (std::filesystem::temp_directory_path() / "cudacompat-XXXXXX").string();
  handle_ = mkostemp(name.data(), O_CLOEXEC);
  if (handle_ < 0)
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a temporary file; set TMPDIR");
  unlink(name.c_str());
}

OpenFile::~OpenFile() { close(static_cast<int>(handle_)); }

std::string_view OpenFile::read_at(std::uint64_t offset, char* buffer, size_t size) const {
  const ssize_t count = pread(static_cast<int>(handle_), buffer, size, static_cast<off_t>(offset));
  if (count < 0) fail(errno);
  return {buffer, static_cast<size_t>(count)};
}

void OpenFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (count < 0)
      throw std::system_error(errno, std::generic_category(),
                              "cannot write a temporary file; set TMPDIR");
    bytes.remove_prefix(static_cast<size_t>(count));
  }
}

MappedFile::MappedFile(std::unique_ptr<OpenFile> file) {
  const int descriptor = static_cast<int>(file->handle_);
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail(errno);
  if (!S_ISREG(status.st_mode)) fail(S_ISDIR(status.st_mode) ? EISDIR : ESPIPE);
  if (static_cast<std::uint64_t>(status.st_size) > PTRDIFF_MAX) fail(EFBIG);
  const auto size = static_cast<size_t>(status.st_size);
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) fail(errno);
  content_ = {static_cast<const char*>(start), size};
  if (size >= large_size) large_file_ = std::move(file);
}

MappedFile::~MappedFile() {
  if (!content_.empty()) munmap(const_cast<char*>(content_.data()), content_.size());
}

// The kernel maps up to 2 MiB around each page that is touched, so the range is rounded out to
// that.
void MappedFile::release(std::string_view part) const {
  if (!large_file_ || !holds(part)) return;
  constexpr size_t block = size_t{2} << 20;
  const auto offset = static_cast<size_t>(part.data() - content_.data());
  const size_t start = offset / block * block;
  const size_t end = std::min((offset + part.size() + block - 1) / block * block, content_.size());
  madvise(const_cast<char*>(content_.data()) + start, end - start, MADV_DONTNEED);
}

void exit_if_a_mapped_file_shrinks(const char* message, int status) {
  static std::string_view text;
  static int exit_status;
  text = message;
  exit_status = status;
  std::signal(SIGBUS, [](int /*signal*/) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    _exit(exit_status);
  });
}

}  // namespace cudacompat
