#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "matrix/model/arch.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

// `other` is anything that cannot be judged, such as Tile IR.
enum class ImageKind { cubin, ptx, lto, other };
enum class Compression { none, lz4, zstd, other };
// An image is empty when it has neither a function nor a variable. `unread` counts as code.
enum class Content { unread, empty, code };

// One entry of a fatbin container.
struct Image {
  ImageKind kind = ImageKind::cubin;
  Arch arch;
  Version ptx_isa;      // PTX only
  int source_arch = 0;  // the compute_XY that a cubin was compiled from; 0 if unknown or the same
  Compression compression = Compression::none;
  Content content = Content::unread;
  std::uint64_t size = 0;               // bytes in the file
  int toolkit_major = 0;                // of a bare cubin, which no runtime stands in front of
  bool synchronizes_on_device = false;  // its kernels call cudaDeviceSynchronize
};

// Equal in all that a verdict depends on.
bool operator==(const Image& a, const Image& b);

// "sm_90a", "compute_80", "lto_80" or "other_100".
std::string to_string(const Image& image);
// The reverse of to_string().
std::optional<Image> parse_image(std::string_view name);
// All that a verdict depends on, as one word that is safe in a compiler's -D flag, such as
// "compute_80-v8.8-zstd".
std::string encode_image(const Image& image);
// The reverse of encode_image().
std::optional<Image> decode_image(std::string_view word);
// Of one kind and for the same GPUs. sm_100f is like sm_100, and Clang's containers call it that.
bool are_alike(const Image& a, const Image& b);

// The value of __CUDA_ARCH__ in the image's code.
int cuda_arch_of(const Image& image);

}  // namespace cudacompat
