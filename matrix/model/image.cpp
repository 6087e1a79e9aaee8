#include "matrix/model/image.hpp"

#include <array>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// In the order of ImageKind.
constexpr std::array<std::string_view, 4> kind_prefixes{"sm_", "compute_", "lto_", "other_"};

}  // namespace

std::string to_string(const Image& image) {
  return concat(kind_prefixes[static_cast<size_t>(image.kind)], image.arch);
}

std::optional<Image> parse_image(std::string_view name) {
  for (size_t kind = 0; kind < kind_prefixes.size(); ++kind) {
    if (!strip_prefix(name, kind_prefixes[kind])) continue;
    if (name == "0" && kind + 1 == kind_prefixes.size()) return Image{ImageKind::other};
    if (const auto arch = parse_arch(name)) return Image{static_cast<ImageKind>(kind), *arch};
    break;
  }
  return std::nullopt;
}

bool operator==(const Image& a, const Image& b) {
  return a.kind == b.kind && a.arch == b.arch && a.ptx_isa == b.ptx_isa &&
         a.compression == b.compression && a.toolkit_major == b.toolkit_major &&
         a.synchronizes_on_device == b.synchronizes_on_device &&
         (a.content == Content::empty) == (b.content == Content::empty);
}

std::string encode_image(const Image& image) {
  return concat(
      image, image.kind == ImageKind::ptx ? concat("-v", image.ptx_isa) : "",
      cuda_arch_of(image) != 10 * image.arch.number ? concat("-from", image.source_arch) : "",
      image.compression == Compression::zstd ? "-zstd" : "",
      image.content == Content::empty ? "-empty" : "",
      image.toolkit_major != 0 ? concat("-cuda", image.toolkit_major) : "",
      image.synchronizes_on_device ? "-sync" : "");
}

std::optional<Image> decode_image(std::string_view word) {
  const std::vector<std::string> parts = split(word, "-");
  auto image = parts.empty() ? std::nullopt : parse_image(parts.front());
  if (!image) return std::nullopt;
  image->content = Content::code;
  for (std::string_view part : parts) {
    if (part == "zstd") image->compression = Compression::zstd;
    if (part == "empty") image->content = Content::empty;
    if (part == "sync") image->synchronizes_on_device = true;
    if (strip_prefix(part, "v")) image->ptx_isa = parse_version(part).value_or(Version{});
    if (strip_prefix(part, "cuda")) image->toolkit_major = parse_number(part).value_or(0);
    if (strip_prefix(part, "from")) image->source_arch = parse_number(part).value_or(0);
  }
  return image;
}

bool are_alike(const Image& a, const Image& b) {
  const auto served = [](const Image& image) {
    const bool same_as_plain =
        image.kind == ImageKind::cubin && image.arch.variant == Variant::family;
    return same_as_plain ? Arch{image.arch.number} : image.arch;
  };
  return a.kind == b.kind && served(a) == served(b);
}

int cuda_arch_of(const Image& image) {
  return 10 * (image.source_arch != 0 ? image.source_arch : image.arch.number);
}

}  // namespace cudacompat
