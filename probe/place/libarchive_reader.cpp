#include "probe/place/libarchive_reader.hpp"

#ifdef CUDACOMPAT_HAS_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <utility>

namespace cudacompat {
namespace {

constexpr size_t first_block = 2 << 10;
constexpr size_t usual_block = 256 << 10;

archive* as_archive(const std::shared_ptr<void>& handle) {
  return static_cast<archive*>(handle.get());
}

ArchiveMember member_of(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  ArchiveMember member{
      name != nullptr ? name : "unnamed", EntryKind::other, "",
      static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0))};
  const auto type = archive_entry_filetype(entry);
  if (type == AE_IFREG) member.kind = EntryKind::file;
  if (type == AE_IFDIR) member.kind = EntryKind::folder;
  for (const auto& [target, kind] :
       {std::pair(archive_entry_symlink(entry), EntryKind::link),
        std::pair(archive_entry_hardlink(entry), EntryKind::hard_link)}) {
    if (target == nullptr) continue;
    member.kind = kind;
    member.target = target;
  }
  return member;
}

}  // namespace

LibarchiveReader::LibarchiveReader(Format format)
    : format_(format),
      handle_(archive_read_new(), [](archive* reader) { archive_read_free(reader); }),
      buffer_(new char[usual_block]) {
  archive* const reader = as_archive(handle_);
  if (is_tar()) archive_read_support_format_tar(reader);
  if (format == Format::zip) archive_read_support_format_zip_seekable(reader);
  if (format != Format::compressed) return;
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
}

LibarchiveReader::LibarchiveReader(ByteStream& input, Format format) : LibarchiveReader(format) {
  input_ = &input;
  open_stream();
}

std::string_view LibarchiveReader::next_input() {
  constexpr size_t record = 512;  // one of zeros ends a tar
  static constexpr char padding_and_end[2 * record] = {};
  const std::string_view bytes = input_ != nullptr ? input_->next() : std::exchange(whole_, {});
  if (!bytes.empty() || format_ != Format::layer || std::exchange(has_added_end_, true))
    return bytes;
  return {padding_and_end, static_cast<size_t>(record + (record - given_ % record) % record)};
}

void LibarchiveReader::open_stream() {
  const auto read = [](archive* /*reader*/, void* client, const void** piece) -> la_ssize_t {
    auto& self = *static_cast<LibarchiveReader*>(client);
    try {
      const std::string_view bytes = self.next_input();
      self.given_ += bytes.size();
      *piece = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  check(archive_read_open(as_archive(handle_), this, nullptr, read, nullptr));
}

LibarchiveReader::LibarchiveReader(Bytes whole, Format format) : LibarchiveReader(format) {
  whole_ = whole.text();
  if (is_tar()) {
    open_stream();
  } else {
    check(archive_read_open_memory(as_archive(handle_), whole_.data(), whole_.size()));
  }
}

std::optional<ArchiveMember> LibarchiveReader::next_member() {
  archive* const reader = as_archive(handle_);
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  const la_int64_t position = archive_filter_bytes(reader, 0);
  if (status == ARCHIVE_EOF) {
    // libarchive accepts a tar that was cut off between two files.
    if (format_ == Format::tar && position <= archive_read_header_position(reader))
      refuse_package("the tar has no end marker");
    return std::nullopt;
  }
  // A warning here is about the encoding of a name.
  if (status != ARCHIVE_WARN) check(status);
  if (format_ == Format::compressed && archive_filter_count(reader) == 1)
    refuse_package("the compressed data is damaged");
  const bool is_as_stored = is_tar() && archive_entry_sparse_count(entry) == 0;
  content_offset_ =
      is_as_stored ? std::optional(static_cast<std::uint64_t>(position)) : std::nullopt;
  is_first_piece_ = true;
  return member_of(entry);
}

std::string_view LibarchiveReader::next() {
  const size_t room = std::exchange(is_first_piece_, false) ? first_block : usual_block;
  const la_ssize_t count = archive_read_data(as_archive(handle_), buffer_.get(), room);
  check(count);
  return {buffer_.get(), static_cast<size_t>(count)};
}

void LibarchiveReader::check(long long status) {
  if (input_error_) std::rethrow_exception(input_error_);
  if (status >= 0) return;
  const char* reason = archive_error_string(as_archive(handle_));
  refuse_package(reason != nullptr ? reason : "it cannot be read");
}

}  // namespace cudacompat

#endif
