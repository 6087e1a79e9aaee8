#include "probe/place/byte_stream.hpp"

#include <zstd.h>

#include <algorithm>
#include <utility>

#ifdef CUDACOMPAT_HAS_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#elif defined(CUDACOMPAT_HAS_LIBARCHIVE)
#include <zlib.h>
#endif

namespace cudacompat {
namespace {

// Most files are passed over once their start is seen, so the first piece is small.
constexpr size_t first_piece = 2 << 10;
constexpr size_t usual_piece = 512 << 10;

class Decoder : public ByteStream {
 public:
  explicit Decoder(ByteStream& input) : input_(input) {}

  std::string_view next() final {
    if (pieces_ < 2) buffer_.reset(new char[pieces_ == 0 ? first_piece : usual_piece]);
    const size_t room = pieces_++ == 0 ? first_piece : usual_piece;
    for (;;) {
      if (pending_.empty()) pending_ = input_.next();
      const bool input_ended = pending_.empty();
      if (at_end_of_frame_ && (input_ended || !starts_another_frame(pending_))) return {};
      const size_t count = decode(pending_, buffer_.get(), room, at_end_of_frame_);
      if (count != 0) return {buffer_.get(), count};
      if (input_ended && !at_end_of_frame_) refuse_package("the compressed data ends early");
    }
  }

 private:
  // Takes what it uses off `input`, and returns how much it wrote.
  virtual size_t decode(std::string_view& input, char* output, size_t room,
                        bool& at_end_of_frame) = 0;
  virtual bool starts_another_frame(std::string_view input) = 0;

  ByteStream& input_;
  std::string_view pending_;
  std::unique_ptr<char[]> buffer_;
  size_t pieces_ = 0;
  bool at_end_of_frame_ = false;
};

class ZstdDecoder : public Decoder {
 public:
  // `zstd --long=31` needs a window above the library's default limit.
  explicit ZstdDecoder(ByteStream& input) : Decoder(input) {
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

 private:
  size_t decode(std::string_view& input, char* output, size_t room,
                bool& at_end_of_frame) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output, room, 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) refuse_package(ZSTD_getErrorName(status));
    input.remove_prefix(from.pos);
    at_end_of_frame = status == 0;
    return to.pos;
  }

  bool starts_another_frame(std::string_view input) override { return input.front() != '\0'; }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), &ZSTD_freeDCtx};
};

#ifdef CUDACOMPAT_HAS_LIBARCHIVE

// ISA-L and zlib name these fields alike.
template <typename State>
void point_at(State& state, std::string_view input, char* output, size_t room) {
  state.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
  state.avail_in = static_cast<std::uint32_t>(input.size());
  state.next_out = reinterpret_cast<std::uint8_t*>(output);
  state.avail_out = static_cast<std::uint32_t>(room);
}

class Inflater : public Decoder {
 public:
  Inflater(ByteStream& input, Deflate wrapping)
      : Decoder(input), is_gzip_(wrapping == Deflate::gzip) {
    start();
  }
  ~Inflater() override { stop(); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

 private:
  size_t decode(std::string_view& input, char* output, size_t room,
                bool& at_end_of_frame) override {
    point_at(*state_, input, output, room);
    if (!step(at_end_of_frame)) refuse_package("the compressed data is damaged");
    input.remove_prefix(input.size() - state_->avail_in);
    return room - state_->avail_out;
  }

  // gzip files may be joined, and may be padded.
  bool starts_another_frame(std::string_view input) override {
    if (!is_gzip_ || input.front() != '\x1f') return false;
    stop();
    start();
    return true;
  }

#ifdef CUDACOMPAT_HAS_ISAL
  void start() {
    isal_inflate_init(state_.get());
    state_->crc_flag = is_gzip_ ? ISAL_GZIP : ISAL_DEFLATE;
  }
  bool step(bool& is_finished) {
    const int status = isal_inflate(state_.get());
    is_finished = state_->block_state == ISAL_BLOCK_FINISH;
    return status == ISAL_DECOMP_OK;
  }
  void stop() {}

  std::unique_ptr<inflate_state> state_{new inflate_state};
#else
  void start() {
    constexpr int gzip_header = 16;
    if (inflateInit2(state_.get(), is_gzip_ ? MAX_WBITS + gzip_header : -MAX_WBITS) != Z_OK)
      throw std::bad_alloc();
  }
  bool step(bool& is_finished) {
    const int status = inflate(state_.get(), Z_NO_FLUSH);
    is_finished = status == Z_STREAM_END;
    return status == Z_OK || status == Z_BUF_ERROR || is_finished;
  }
  void stop() { inflateEnd(state_.get()); }

  std::unique_ptr<z_stream> state_ = std::make_unique<z_stream>();
#endif
  bool is_gzip_;
};

#endif

}  // namespace

std::string_view MappedStream::next() {
  pages_.advance_to(offset_);
  const std::string_view piece = bytes_.substr(offset_, usual_piece);
  offset_ += piece.size();
  return piece;
}

PeekedStream::PeekedStream(ByteStream& input, size_t start_size) : input_(input) {
  while (start_.size() < start_size && !(rest_ = input.next()).empty()) {
    const std::string_view taken = rest_.substr(0, start_size - start_.size());
    start_ += taken;
    rest_.remove_prefix(taken.size());
  }
}

std::string_view PeekedStream::next() {
  if (!std::exchange(gave_start_, true)) return start_;
  return rest_.empty() ? input_.next() : std::exchange(rest_, {});
}

std::unique_ptr<ByteStream> zstd_decoded(ByteStream& input) {
  return std::make_unique<ZstdDecoder>(input);
}

#ifdef CUDACOMPAT_HAS_LIBARCHIVE

std::unique_ptr<ByteStream> inflated(ByteStream& input, Deflate wrapping) {
  return std::make_unique<Inflater>(input, wrapping);
}

std::uint32_t add_to_crc32(std::uint32_t crc, std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
#ifdef CUDACOMPAT_HAS_ISAL
  return crc32_gzip_refl(crc, data, bytes.size());
#else
  return static_cast<std::uint32_t>(crc32(crc, data, static_cast<uInt>(bytes.size())));
#endif
}

#endif

void refuse_package(std::string_view reason) {
  throw FormatError("truncated or corrupt package: ", reason);
}

}  // namespace cudacompat
