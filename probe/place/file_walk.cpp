#include "probe/place/file_walk.hpp"

#include <algorithm>
#include <unordered_set>

#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

class Walker {
 public:
  Walker(const Place& place, const std::string& top, bool is_root)
      : place_(place), is_root_(is_root), real_top_(place.real_path(top).value_or(top)) {
    enter({top, real_top_});
    sort_from(0);
    const size_t behind_links = walk.files.size();
    if (!links_.empty()) {
      for (const WalkedFile& file : walk.files) listed_.insert(file.real_path);
    }
    // Links come last, so that a file is known by its own path. Following one may add more.
    for (size_t next = 0; next < links_.size();) follow(std::string(links_[next++]));
    sort_from(behind_links);
  }

  FileWalk walk;

 private:
  void sort_from(size_t first) {
    std::sort(walk.files.begin() + static_cast<long>(first), walk.files.end(),
              [](const WalkedFile& a, const WalkedFile& b) { return a.path < b.path; });
    if (first == 0) std::sort(links_.begin(), links_.end());
  }

  void enter(WalkedFile top) {
    std::vector<WalkedFile> folders{std::move(top)};
    while (!folders.empty()) {
      const WalkedFile folder = std::move(folders.back());
      folders.pop_back();
      if (!entered_.insert(folder.real_path).second) continue;
      try {
        add_entries(folder, place_.list(folder.real_path), folders);
      } catch (const std::system_error& error) {
        walk.unreadable.push_back({place_.name_of(folder.path), error.code().message()});
      }
    }
  }

  void add_entries(const WalkedFile& folder, const std::vector<FolderEntry>& entries,
                   std::vector<WalkedFile>& folders) {
    const bool is_conda = std::any_of(entries.begin(), entries.end(), [](const FolderEntry& entry) {
      return entry.name == "conda-meta";
    });
    for (const FolderEntry& entry : entries) {
      WalkedFile child{joined(folder.path, entry.name), joined(folder.real_path, entry.name)};
      const bool is_metadata = entry.kind == EntryKind::folder &&
                               (entry.name == "conda-meta" || ends_with(entry.name, ".dist-info"));
      if (is_metadata || entry.name == "pyvenv.cfg") add_once(walk.environments, folder.path);
      const bool is_conda_cache = is_conda && entry.name == "pkgs";
      const bool is_kernels = is_root_ && (child.real_path == "/proc" ||
                                           child.real_path == "/sys" || child.real_path == "/dev");
      if (is_metadata) {
        walk.metadata.push_back(child.path);
      } else if (entry.kind == EntryKind::link) {
        links_.push_back(child.path);
      } else if (entry.kind == EntryKind::folder && !is_conda_cache && !is_kernels) {
        folders.push_back(std::move(child));
      } else if (entry.kind == EntryKind::file &&
                 (listed_.empty() || listed_.insert(child.real_path).second)) {
        walk.files.push_back(std::move(child));
      }
    }
  }

  void follow(const std::string& link) {
    const auto real = place_.real_path(link);
    if (!real) {
      if (is_named_like_code(link)) walk.dead_links.push_back(link);
      return;
    }
    const EntryKind kind = place_.kind_of(*real);
    if (kind == EntryKind::file)
      (listed_.insert(*real).second ? walk.files : walk.file_links).push_back({link, *real});
    const bool leaves_environment =
        walk.is_installed(link) && !lies_within(*real, real_top_) && !is_root_;
    if (kind == EntryKind::folder && !lies_within(real_top_, *real) && !leaves_environment)
      enter({link, *real});
  }

  const Place& place_;
  bool is_root_;
  std::string real_top_;
  std::vector<std::string> links_;
  std::unordered_set<std::string> entered_;
  std::unordered_set<std::string> listed_;
};

}  // namespace

bool FileWalk::is_installed(const std::string& path) const {
  return std::any_of(environments.begin(), environments.end(),
                     [&](const std::string& top) { return lies_within(path, top); });
}

FileWalk walk_files(const Place& place, const std::string& top, bool is_root) {
  return Walker(place, top, is_root).walk;
}

}  // namespace cudacompat
