#include "probe/binary/emptiness.hpp"

#include <algorithm>
#include <unordered_map>

#include "probe/binary/image_content.hpp"

namespace cudacompat {
namespace {

// Empty images of up to 7 KiB have been seen. Debug information adds the types of every header.
constexpr std::uint64_t largest_empty = 32 << 10;
constexpr std::uint64_t largest_empty_with_debug_info = 4 << 20;
// Up to this, reading everything takes a few milliseconds and also finds a damaged image.
constexpr std::uint64_t small_total = 4 << 20;

bool may_be_empty(const Entry& entry) {
  return entry.plain_size <= (entry.has_debug_info ? largest_empty_with_debug_info : largest_empty);
}

// Empty images repeat byte for byte, so each is decompressed once.
class ContentReader {
 public:
  void read(Entry& entry) {
    if (entry.image.content != Content::unread) return;
    const bool may_repeat = may_be_empty(entry) && entry.image.compression != Compression::none;
    if (!may_repeat) return read_content(entry, decompressor_);
    const auto [known, is_new] = seen_.try_emplace(entry.payload.text(), &entry);
    if (is_new) return read_content(entry, decompressor_);
    entry.image.content = known->second->image.content;
    entry.image.source_arch = known->second->image.source_arch;
    entry.toolkit = known->second->toolkit;
  }

  // Only a cubin's inside names its toolkit.
  void read_smallest_cubin(std::vector<Container>& containers) {
    Entry* smallest = nullptr;
    for (Container& container : containers) {
      for (Entry& entry : container.entries) {
        if (entry.image.kind != ImageKind::cubin || !can_read_content(entry)) continue;
        if (smallest == nullptr || entry.plain_size < smallest->plain_size) smallest = &entry;
      }
    }
    if (smallest != nullptr) read(*smallest);
  }

 private:
  Decompressor decompressor_;
  std::unordered_map<std::string_view, const Entry*> seen_;
};

bool is_small(const std::vector<Container>& containers) {
  std::uint64_t total = 0;
  for (const Container& container : containers) {
    for (const Entry& entry : container.entries) total += std::min(entry.plain_size, small_total);
  }
  return total < small_total;
}

// Equal for containers between which the driver's choice cannot differ.
std::string image_set_of(const Container& container) {
  std::string key{static_cast<char>(container.placement), static_cast<char>(container.role)};
  for (const Entry& entry : container.entries) {
    const Image& image = entry.image;
    const int parts[] = {
        static_cast<int>(image.kind),         image.arch.number / 10, image.arch.number % 10,
        static_cast<int>(image.arch.variant), image.ptx_isa.major,    image.ptx_isa.minor,
        static_cast<int>(image.compression)};
    for (const int part : parts) key += static_cast<char>(part);
  }
  return key;
}

// Null if the whole group is empty.
const Container* find_witness(const std::vector<Container*>& group, ContentReader& reader) {
  for (const Container* container : group) {
    const std::vector<Entry>& entries = container->entries;
    if (!std::all_of(entries.begin(), entries.end(), may_be_empty)) return container;
  }
  for (Container* container : group) {
    for (Entry& entry : container->entries) reader.read(entry);
    if (holds_code(*container, false)) return container;
  }
  return nullptr;
}

}  // namespace

void settle_each(std::vector<Container>& containers, const MappedFile* source) {
  ContentReader reader;
  Decompressor starts;
  constexpr size_t containers_between_releases = 16;
  size_t settled = 0;
  const bool small = is_small(containers);
  const auto is_device_runtime = [](const Container& container) {
    return container.role == UnitRole::device_runtime;
  };
  const bool launches_on_device =
      std::any_of(containers.begin(), containers.end(), is_device_runtime);
  for (Container& container : containers) {
    const bool is_bare = container.role == UnitRole::bare;
    const bool may_synchronize = launches_on_device &&
                                 container.placement == Placement::relocatable &&
                                 !is_device_runtime(container);
    for (Entry& entry : container.entries) {
      restore_family_mark(entry, starts);
      if (small || is_bare || may_be_empty(entry)) reader.read(entry);
      if (is_bare && entry.image.kind == ImageKind::cubin)
        entry.image.toolkit_major = entry.toolkit.major;
      if (may_synchronize) find_device_synchronize(entry, starts);
    }
    if (source != nullptr && ++settled % containers_between_releases == 0)
      source->release(source->content());
  }
  reader.read_smallest_cubin(containers);
}

void settle_by_witness(std::vector<Container>& containers) {
  std::unordered_map<std::string, std::vector<Container*>> groups;
  for (Container& container : containers) groups[image_set_of(container)].push_back(&container);
  ContentReader reader;
  for (const auto& [images, group] : groups) {
    const Container* witness = find_witness(group, reader);
    for (Container* container : group) container->redundant = container != witness;
  }
  reader.read_smallest_cubin(containers);
}

}  // namespace cudacompat
