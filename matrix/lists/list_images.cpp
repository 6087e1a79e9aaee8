#include "matrix/lists/list_images.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr Version zstd_by_default{13, 0};

// nvcc gives PTX only to the newest X.0, and all-major also keeps the oldest target.
std::vector<ArchEntry> every_target(Version toolkit, bool majors_only) {
  std::vector<ArchEntry> entries;
  size_t newest_major = 0;
  for (const Architecture& architecture : architectures()) {
    const Arch arch{architecture.capability.number};
    if (!toolkit_supports(toolkit, arch).value_or(false)) continue;
    const bool is_major = arch.number % 10 == 0;
    if (is_major) newest_major = entries.size();
    if (is_major || !majors_only || entries.empty()) entries.push_back({arch, true, false});
  }
  if (!entries.empty()) entries[newest_major].ptx = true;
  return entries;
}

std::vector<ArchEntry> native_targets(const std::vector<Gpu>& gpus) {
  if (gpus.empty()) {
    throw InputError(
        "'native' needs a GPU on the machine that builds, and there is none; name the "
        "architectures instead, such as 80;90");
  }
  std::vector<ArchEntry> entries;
  for (const Gpu& gpu : gpus) add_once(entries, ArchEntry{{gpu.capability.number}, true, false});
  return entries;
}

Compression compression_of(ImageKind kind, Packing packing, Version toolkit) {
  if (packing.mode == CompressMode::none) return Compression::none;
  if (kind == ImageKind::cubin && !packing.compress_cubins && packing.mode != CompressMode::size) {
    return Compression::none;
  }
  const bool zstd = packing.mode == CompressMode::toolkit_default
                        ? toolkit >= zstd_by_default
                        : packing.mode != CompressMode::speed;
  return zstd ? Compression::zstd : Compression::lz4;
}

}  // namespace

ArchList expand_list(ArchList list, Version toolkit, const std::vector<Gpu>& local_gpus) {
  if (list.shorthand != Shorthand::none) {
    const auto more = list.shorthand == Shorthand::native
                          ? native_targets(local_gpus)
                          : every_target(toolkit, list.shorthand == Shorthand::all_major);
    list.entries.insert(list.entries.begin(), more.begin(), more.end());
    list.shorthand = Shorthand::none;
  }
  if (list.entries.empty()) list.entries.push_back({default_arch(toolkit), true, true});
  return list;
}

std::vector<Image> images_of(const ArchList& list, Version toolkit) {
  std::vector<Image> images;
  images.reserve(2 * list.entries.size());
  const auto add = [&](Image image) {
    image.compression = compression_of(image.kind, list.packing, toolkit);
    image.content = Content::code;
    const bool repeated = std::any_of(images.begin(), images.end(), [&](const Image& other) {
      return other.kind == image.kind && other.arch == image.arch;
    });
    if (!repeated) images.push_back(image);
  };
  for (const ArchEntry& entry : list.entries) {
    if (entry.cubin) add({ImageKind::cubin, entry.arch, {}, entry.source.number});
    if (entry.ptx) add({ImageKind::ptx, entry.arch, ptx_isa_of(toolkit)});
  }
  return images;
}

Code code_of(const ArchList& list, Version toolkit, std::string subject) {
  Code code;
  code.subject = std::move(subject);
  code.units.push_back({images_of(list, toolkit)});
  code.toolkit = toolkit;
  code.list = list;
  return code;
}

std::vector<Image> intended_images(const ArchList& list) {
  std::vector<Image> images;
  for (const ArchEntry& entry : list.entries) {
    images.push_back({entry.cubin ? ImageKind::cubin : ImageKind::ptx, entry.arch});
  }
  return images;
}

std::vector<Image> lacking_from(const std::vector<Image>& images,
                                const std::vector<Image>& wanted) {
  std::vector<Image> lacking;
  for (const Image& image : wanted) {
    const auto is_twin = [&](const Image& other) { return are_alike(other, image); };
    if (std::none_of(images.begin(), images.end(), is_twin)) lacking.push_back(image);
  }
  return lacking;
}

bool are_same_images(const std::vector<Image>& a, const std::vector<Image>& b) {
  return lacking_from(a, b).empty() && lacking_from(b, a).empty();
}

Version oldest_toolkit_for(const ArchList& list) {
  Version oldest = cuda_releases().front().cuda;
  for (const ArchEntry& entry : list.entries) {
    const auto toolkits = toolkits_supporting(entry.arch);
    oldest = std::max(oldest, toolkits.empty() ? cuda_releases().back().cuda : toolkits.front());
  }
  return oldest;
}

ArchList list_of(const std::vector<Image>& images) {
  std::map<Arch, ArchEntry> by_arch;
  for (const Image& image : images) {
    if (image.kind != ImageKind::cubin && image.kind != ImageKind::ptx) continue;
    ArchEntry& entry = by_arch.try_emplace(image.arch, ArchEntry{image.arch}).first->second;
    (image.kind == ImageKind::cubin ? entry.cubin : entry.ptx) = true;
  }
  ArchList list;
  for (const auto& [arch, entry] : by_arch) list.entries.push_back(entry);
  return list;
}

}  // namespace cudacompat
