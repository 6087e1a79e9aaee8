#include <windows.h>

#include <cstdint>
#include <memory>
#include <system_error>

#include "probe/system/mapped_file.hpp"

namespace cudacompat {
namespace {

using Mapping = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail(DWORD error = GetLastError()) {
  throw std::system_error(static_cast<int>(error), std::system_category());
}

HANDLE as_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

}  // namespace

OpenFile::OpenFile(const std::filesystem::path& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) fail();
  handle_ = reinterpret_cast<std::intptr_t>(file);
}

OpenFile::OpenFile() {
  wchar_t name[MAX_PATH];
  if (GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"cud", 0, name) == 0)
    fail();
  HANDLE file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file == INVALID_HANDLE_VALUE) fail();
  handle_ = reinterpret_cast<std::intptr_t>(file);
}

OpenFile::~OpenFile() { CloseHandle(as_handle(handle_)); }

std::string_view OpenFile::read_at(std::uint64_t offset, char* buffer, size_t size) const {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  const bool read = ReadFile(as_handle(handle_), buffer, static_cast<DWORD>(size), &count, &place);
  if (!read && GetLastError() != ERROR_HANDLE_EOF) fail();
  return {buffer, count};
}

void OpenFile::append(std::string_view bytes) {
  DWORD count = 0;
  if (!WriteFile(as_handle(handle_), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                 nullptr))
    fail();
}

MappedFile::MappedFile(std::unique_ptr<OpenFile> file) {
  LARGE_INTEGER size;
  if (!GetFileSizeEx(as_handle(file->handle_), &size)) fail();
  if (size.QuadPart > PTRDIFF_MAX) fail(ERROR_FILE_TOO_LARGE);
  if (size.QuadPart == 0) return;
  const Mapping mapping(
      CreateFileMappingW(as_handle(file->handle_), nullptr, PAGE_READONLY, 0, 0, nullptr),
      &CloseHandle);
  if (!mapping) fail();
  const void* start = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0);
  if (start == nullptr) fail();
  content_ = {static_cast<const char*>(start), static_cast<size_t>(size.QuadPart)};
  if (content_.size() >= large_size) large_file_ = std::move(file);
}

MappedFile::~MappedFile() {
  if (!content_.empty()) UnmapViewOfFile(content_.data());
}

// Unlocking pages that are not locked takes them out of the working set.
void MappedFile::release(std::string_view part) const {
  if (large_file_ && holds(part)) VirtualUnlock(const_cast<char*>(part.data()), part.size());
}

// Windows refuses to shorten a file that is mapped.
void exit_if_a_mapped_file_shrinks(const char* /*message*/, int /*status*/) {}

}  // namespace cudacompat
