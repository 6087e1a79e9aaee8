// A tree of files: this machine, a root folder, an archive or a container image. Paths inside one
// have forward slashes, and links in a root or an archive never lead out of it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "probe/place/file_reading.hpp"

namespace cudacompat {

struct FolderEntry {
  std::string name;
  EntryKind kind;
};

class Place {
 public:
  virtual ~Place() = default;

  // These take a path whose folders are real. A link at its end is not followed.
  virtual EntryKind kind_of(const std::string& path) const = 0;
  virtual std::string link_target(const std::string& path) const = 0;
  // These take a real path, and may be called from several threads. list() throws
  // std::system_error.
  virtual std::vector<FolderEntry> list(const std::string& folder) const = 0;
  virtual SharedReading read(const std::string& file, const ReadRequest& request) const = 0;
  // What reports call the file.
  virtual std::string name_of(const std::string& path) const = 0;
  // With every link followed; nothing if no file or folder is there.
  virtual std::optional<std::string> real_path(const std::string& path) const;

  // These take any path, and give nothing for what is not there.
  std::vector<std::string> names_in(const std::string& folder) const;
  std::string text_of(const std::string& path) const;

  // The readings that have been made, by real path.
  std::unordered_map<std::string, SharedReading> readings;

 private:
  // For a file whose name did not show that its text is wanted.
  virtual std::string unexpected_text(const std::string& /*file*/) const { return ""; }
};

class DiskPlace : public Place {
 public:
  // With no root, it is this machine, and paths are its own.
  explicit DiskPlace(std::string root = "") : root_(std::move(root)) {}

  EntryKind kind_of(const std::string& path) const override;
  std::string link_target(const std::string& path) const override;
  std::vector<FolderEntry> list(const std::string& folder) const override;
  SharedReading read(const std::string& file, const ReadRequest& request) const override;
  std::string name_of(const std::string& path) const override { return root_ + path; }
  std::optional<std::string> real_path(const std::string& path) const override;

 private:
  std::string unexpected_text(const std::string& file) const override;

  std::string root_;
};

// Files that have been read already.
class ArchivePlace : public Place {
 public:
  explicit ArchivePlace(std::string name) : name_(std::move(name)) {}

  // Puts the entries over what is there. In a layer, whiteouts delete what lies below.
  void add(const std::vector<ArchiveEntry>& entries, bool is_layer = false);

  EntryKind kind_of(const std::string& path) const override;
  std::string link_target(const std::string& path) const override {
    return nodes_.at(path).entry->target;
  }
  std::vector<FolderEntry> list(const std::string& folder) const override;
  SharedReading read(const std::string& file, const ReadRequest& request) const override;
  std::string name_of(const std::string& path) const override {
    return path == "/" ? name_ : name_ + ':' + path.substr(1);
  }

 private:
  struct Node {
    EntryKind kind;
    const ArchiveEntry* entry;  // null for a folder that is only implied
  };

  void erase_below(const std::string& folder);
  // Makes the folders that are missing, and gives the real path.
  std::string make_folder(const std::string& path);

  std::string name_;
  std::map<std::string, Node> nodes_;
};

std::string parent_of(const std::string& path);
std::string file_name_of(const std::string& path);
std::string joined(const std::string& folder, std::string_view name);
bool lies_within(const std::string& path, const std::string& folder);

}  // namespace cudacompat
