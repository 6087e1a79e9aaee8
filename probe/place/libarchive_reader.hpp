// Tar archives, xz and bzip2, and the rarer kinds of zip, through libarchive. As a stream, it gives
// the content of the current member. It throws FormatError.
#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "probe/place/archive_member.hpp"
#include "probe/place/byte_stream.hpp"
#include "probe/place/utf8_names.hpp"

namespace cudacompat {

class LibarchiveReader : public ByteStream {
 public:
  // Compressed data is one member with no name. A layer is a tar that may stop at the last byte of
  // its last file, as umoci writes it.
  enum class Format { tar, layer, zip, compressed };

  LibarchiveReader(ByteStream& input, Format format);
  LibarchiveReader(Bytes whole, Format format);

  std::optional<ArchiveMember> next_member();
  // Where the member's content starts in the archive; nothing if it is not stored as it is.
  std::optional<std::uint64_t> content_offset() const { return content_offset_; }
  std::string_view next() override;

 private:
  explicit LibarchiveReader(Format format);
  void open_stream();
  std::string_view next_input();
  bool is_tar() const { return format_ == Format::tar || format_ == Format::layer; }
  void check(long long status);

  Format format_;
  Utf8Names utf8_names_;
  std::shared_ptr<void> handle_;
  ByteStream* input_ = nullptr;
  std::string_view whole_;  // the input, if it is no stream
  std::uint64_t given_ = 0;
  bool has_added_end_ = false;
  std::exception_ptr input_error_;  // which cannot pass through a C library
  std::optional<std::uint64_t> content_offset_;
  std::unique_ptr<char[]> buffer_;
  bool is_first_piece_ = true;
};

}  // namespace cudacompat
