#include "probe/binary/image_content.hpp"

#include <algorithm>

#include "probe/binary/cubin.hpp"
#include "probe/binary/ptx.hpp"

namespace cudacompat {
namespace {

Content content_of(bool has_code) { return has_code ? Content::code : Content::empty; }

void read_cubin_content(const Elf& cubin, Entry& entry) {
  const int source = cubin_source_arch(cubin);
  entry.image.content = content_of(cubin_has_code(cubin));
  entry.image.source_arch = source >= 10 && source < entry.image.arch.number ? source : 0;
  entry.toolkit = std::max(entry.toolkit, cubin_toolkit(cubin));
}

}  // namespace

bool can_read_content(const Entry& entry) {
  const ImageKind kind = entry.image.kind;
  return (kind == ImageKind::cubin || kind == ImageKind::ptx) &&
         entry.image.compression != Compression::other;
}

void read_content(Entry& entry, Decompressor& decompressor) {
  if (entry.image.content != Content::unread || !can_read_content(entry)) return;
  const Bytes plain = decompressor.plain_image(entry);
  if (entry.image.kind == ImageKind::cubin) {
    read_cubin_content(Elf(plain), entry);
  } else {
    entry.image.content = content_of(ptx_has_code(plain.text()));
  }
}

void restore_family_mark(Entry& entry, Decompressor& decompressor) {
  constexpr Version ptx_of_cuda_12_9{8, 8};
  Image& image = entry.image;
  if (image.ptx_isa != ptx_of_cuda_12_9 || image.arch.variant != Variant::plain) return;
  const Arch family{image.arch.number, Variant::family};
  if (ptx_target(decompressor.cheap_start(entry).text()) == family) image.arch = family;
}

void find_device_synchronize(Entry& entry, Decompressor& decompressor) {
  if (entry.image.kind != ImageKind::ptx || !can_read_content(entry)) return;
  PtxTokens tokens(decompressor.plain_image(entry).text());
  bool in_call = false;
  for (std::string_view token; !(token = tokens.next()).empty();) {
    in_call = starts_with(token, "call") || (in_call && token != ";");
    if (in_call && contains(token, "cudaDeviceSynchronize"))
      entry.image.synchronizes_on_device = true;
  }
}

}  // namespace cudacompat
