#include "probe/place/place.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/system/files.hpp"

#include <algorithm>

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;

template <typename Status>
EntryKind kind_by(const Status& is) {
  return is(fs::file_type::symlink)     ? EntryKind::link
         : is(fs::file_type::regular)   ? EntryKind::file
         : is(fs::file_type::directory) ? EntryKind::folder
                                        : EntryKind::other;
}

// From the root, with no way above it.
std::string normalised(const std::string& name) {
  std::string path = "/";
  for (const std::string& part : split(name, "/")) {
    if (part != ".") path = part == ".." ? parent_of(path) : joined(path, part);
  }
  return path;
}

}  // namespace

std::optional<std::string> Place::real_path(const std::string& path) const {
  std::vector<std::string> pending = split(path, "/");
  std::reverse(pending.begin(), pending.end());
  std::string real = "/";
  for (int links = 0; !pending.empty();) {
    const std::string part = std::move(pending.back());
    pending.pop_back();
    const std::string next = part == "."    ? real
                             : part == ".." ? parent_of(real)
                                            : joined(real, part);
    const EntryKind kind = next == "/" ? EntryKind::folder : kind_of(next);
    if (kind == EntryKind::absent || (kind == EntryKind::link && ++links > most_links))
      return std::nullopt;
    if (kind != EntryKind::link) {
      real = next;
      continue;
    }
    const std::string target = link_target(next);
    if (starts_with(target, "/")) real = "/";
    const std::vector<std::string> parts = split(target, "/");
    pending.insert(pending.end(), parts.rbegin(), parts.rend());
  }
  return real;
}

std::vector<std::string> Place::names_in(const std::string& folder) const try {
  std::vector<std::string> names;
  const auto real = real_path(folder);
  if (!real || kind_of(*real) != EntryKind::folder) return names;
  for (FolderEntry& entry : list(*real)) names.push_back(std::move(entry.name));
  std::sort(names.begin(), names.end());
  return names;
} catch (const std::system_error&) {
  return {};
}

std::string Place::text_of(const std::string& path) const {
  const auto real = real_path(path);
  if (!real || kind_of(*real) != EntryKind::file) return "";
  const auto known = readings.find(*real);
  const SharedReading reading = known != readings.end() ? known->second : read(*real, {});
  return reading ? reading->text : unexpected_text(*real);
}

std::string DiskPlace::unexpected_text(const std::string& file) const try {
  constexpr int largest_in_mib = 16;
  return read_text_file(name_of(file), largest_in_mib);
} catch (const InputError&) {
  return "";
}

EntryKind DiskPlace::kind_of(const std::string& path) const {
  std::error_code absent;
  const fs::file_type type = fs::symlink_status(fs::u8path(name_of(path)), absent).type();
  return absent ? EntryKind::absent : kind_by([&](fs::file_type other) { return type == other; });
}

std::string DiskPlace::link_target(const std::string& path) const {
  std::error_code gone;
  return fs::read_symlink(fs::u8path(name_of(path)), gone).generic_u8string();
}

std::vector<FolderEntry> DiskPlace::list(const std::string& folder) const {
  std::vector<FolderEntry> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(fs::u8path(name_of(folder)))) {
    // These three use the type that the listing gave, and so cost no call to the system.
    const EntryKind kind = kind_by([&](fs::file_type type) {
      std::error_code gone;
      return type == fs::file_type::symlink   ? entry.is_symlink(gone)
             : type == fs::file_type::regular ? entry.is_regular_file(gone)
                                              : entry.is_directory(gone);
    });
    entries.push_back({entry.path().filename().u8string(), kind});
  }
  return entries;
}

SharedReading DiskPlace::read(const std::string& file, const ReadRequest& request) const {
  return read_file_on_disk(fs::u8path(name_of(file)), request);
}

std::optional<std::string> DiskPlace::real_path(const std::string& path) const {
  if (!root_.empty()) return Place::real_path(path);
  std::error_code absent;
  // Most paths that a loader tries are not there, which one call can tell.
  if (!fs::exists(fs::u8path(path), absent)) return std::nullopt;
  const fs::path real = fs::canonical(fs::u8path(path), absent);
  return absent ? std::nullopt : std::optional(real.generic_u8string());
}

void ArchivePlace::erase_below(const std::string& folder) {
  const std::string prefix = joined(folder, "");
  auto end = nodes_.lower_bound(prefix);
  const auto first = end;
  while (end != nodes_.end() && starts_with(end->first, prefix)) ++end;
  nodes_.erase(first, end);
}

std::string ArchivePlace::make_folder(const std::string& path) {
  if (path == "/" || kind_of(path) == EntryKind::folder) return path;
  if (const auto real = real_path(path);
      real && (*real == "/" || kind_of(*real) == EntryKind::folder))
    return *real;
  std::string made = joined(make_folder(parent_of(path)), file_name_of(path));
  nodes_[made] = {EntryKind::folder, nullptr};
  return made;
}

void ArchivePlace::add(const std::vector<ArchiveEntry>& entries, bool is_layer) {
  const auto is_whiteout = [&](const std::string& path) {
    return is_layer && starts_with(file_name_of(path), ".wh.");
  };
  for (const ArchiveEntry& entry : entries) {
    if (!is_whiteout(entry.name)) continue;
    const std::string path = normalised(entry.name);
    const auto folder = real_path(parent_of(path));
    if (!folder) continue;
    const bool is_opaque = file_name_of(path) == ".wh..wh..opq";
    const std::string gone = is_opaque ? *folder : joined(*folder, file_name_of(path).substr(4));
    erase_below(gone);
    if (!is_opaque) nodes_.erase(gone);
  }
  for (const ArchiveEntry& entry : entries) {
    // No system takes a longer path, and each of its folders would be stored.
    if (entry.name.size() > Bytes::longest_name)
      throw FormatError("a member's name is longer than ", Bytes::longest_name, " bytes");
    const std::string given = normalised(entry.name);
    if (given == "/" || is_whiteout(given)) continue;
    const std::string path = joined(make_folder(parent_of(given)), file_name_of(given));
    Node node{entry.kind, &entry};
    if (entry.kind == EntryKind::hard_link) {
      const auto original = nodes_.find(real_path(normalised(entry.target)).value_or(""));
      node = original != nodes_.end() ? original->second : Node{EntryKind::link, &entry};
    }
    if (node.kind != EntryKind::folder && kind_of(path) == EntryKind::folder) erase_below(path);
    nodes_[path] = node;
  }
}

EntryKind ArchivePlace::kind_of(const std::string& path) const {
  const auto node = nodes_.find(path);
  return path == "/"            ? EntryKind::folder
         : node == nodes_.end() ? EntryKind::absent
                                : node->second.kind;
}

std::vector<FolderEntry> ArchivePlace::list(const std::string& folder) const {
  const std::string prefix = joined(folder, "");
  std::vector<FolderEntry> entries;
  for (auto node = nodes_.lower_bound(prefix);
       node != nodes_.end() && starts_with(node->first, prefix);) {
    const size_t slash = node->first.find('/', prefix.size());
    if (slash == std::string::npos) {
      entries.push_back({node->first.substr(prefix.size()), node->second.kind});
      ++node;
    } else {
      node = nodes_.lower_bound(node->first.substr(0, slash) +
                                static_cast<char>('/' + 1));  // past that folder
    }
  }
  return entries;
}

SharedReading ArchivePlace::read(const std::string& file, const ReadRequest& /*request*/) const {
  const ArchiveEntry* entry = nodes_.at(file).entry;
  return entry != nullptr ? entry->reading : nullptr;
}

std::string parent_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<size_t>(slash, 1));
}

std::string file_name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string joined(const std::string& folder, std::string_view name) {
  return concat(folder, ends_with(folder, "/") ? "" : "/", name);
}

bool lies_within(const std::string& path, const std::string& folder) {
  return path == folder || starts_with(path, joined(folder, ""));
}

}  // namespace cudacompat
