// Bytes that arrive piece by piece, so that a package of any size is read in little memory. All
// streams throw FormatError.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "probe/binary/bytes.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

class ByteStream {
 public:
  virtual ~ByteStream() = default;
  // The next piece, which lasts until the next call. Empty at the end.
  virtual std::string_view next() = 0;
};

// Part of a map, or of memory if there is no source.
class MappedStream : public ByteStream {
 public:
  MappedStream(Bytes bytes, const MappedFile* source)
      : bytes_(bytes.text()), pages_(source, bytes_) {}
  std::string_view next() override;

 private:
  std::string_view bytes_;
  size_t offset_ = 0;
  ReleaseBehind pages_;
};

// Shows the start of a stream without consuming it.
class PeekedStream : public ByteStream {
 public:
  PeekedStream(ByteStream& input, size_t start_size);
  std::string_view next() override;

  // Shorter than was asked for only if the stream is.
  Bytes start() const { return Bytes(start_); }

 private:
  ByteStream& input_;
  std::string start_;
  std::string_view rest_;
  bool gave_start_ = false;
};

enum class Deflate { raw, gzip };

std::unique_ptr<ByteStream> inflated(ByteStream& input, Deflate wrapping);
std::unique_ptr<ByteStream> zstd_decoded(ByteStream& input);
std::uint32_t add_to_crc32(std::uint32_t crc, std::string_view bytes);

[[noreturn]] void refuse_package(std::string_view reason);

}  // namespace cudacompat
