// One function for each parser of packages, images and saved output.
#include <memory>

#include "matrix/model/text.hpp"
#include "matrix/rules/container_rules.hpp"
#include "matrix/tables/toolkits.hpp"
#include "probe/audit/saved_audit.hpp"
#include "probe/place/archive_reading.hpp"
#include "probe/place/file_walk.hpp"
#include "probe/place/image_layout.hpp"
#include "probe/place/loader_cache.hpp"
#include "probe/place/package_owners.hpp"
#include "probe/place/zip.hpp"
#include "tests/fuzz/judge_all.hpp"

namespace cudacompat {
namespace {

// Each file is its name, a newline, its text and a zero byte. A name "a>b" is a link to b.
// An archive's checksums would keep nearly every mutation from the parsers behind it.
std::vector<ArchiveEntry> text_files(Bytes input) {
  std::vector<ArchiveEntry> entries;
  for (const std::string& file : split(input.text(), {"\0", 1})) {
    const std::string name = file.substr(0, file.find('\n'));
    const size_t arrow = name.find('>');
    ArchiveEntry& entry = entries.emplace_back();
    entry.name = name.substr(0, arrow);
    if (arrow != name.npos) {
      entry.kind = EntryKind::link;
      entry.target = name.substr(arrow + 1);
    } else {
      const std::string text = useful_part_of(name, file.substr(name.size()));
      entry.reading = std::make_shared<FileReading>(FileReading{{}, {}, text});
    }
  }
  return entries;
}

void walk_as_root(const std::vector<ArchiveEntry>& entries) {
  ArchivePlace root("input");
  root.add(entries);
  root.add(entries, true);
  const FileWalk walk = walk_files(root, "/", true);
  const PackageOwners owners(root, walk.metadata);
  for (const WalkedFile& file : walk.files) owners.owner_of(file.path);
  describe_container(root, {}, {});
}

void start_on_a_host(const ContainerImage& image) {
  static const Machine host{{}, Os::gnu_linux, read_driver("535"), {{"A100", {80}}}};
  start_container(image, target_gpu(host, host.gpus.front()));
}

}  // namespace

void fuzz_package(Bytes input) {
  const SharedReading reading = read_content({input, "input"}, {});
  if (reading && reading->archive) walk_as_root(*reading->archive);
}

void fuzz_zip(Bytes input) {
  for (const ZipMember& member : read_zip_directory(input).value_or(std::vector<ZipMember>{})) {
    MappedStream packed(packed_bytes(input, member), nullptr);
    if (!member.is_deflated) continue;
    const auto plain = inflated(packed, Deflate::raw);
    while (!plain->next().empty()) {
    }
  }
}

void fuzz_image_layout(Bytes input) {
  const std::vector<ArchiveEntry> entries = text_files(input);
  walk_as_root(entries);
  ArchivePlace layout("input");
  layout.add(entries);
  for (const StoredImage& image : images_in(layout, "/")) {
    start_on_a_host(describe_container(layout, image.environment, {}));
  }
}

void fuzz_image_requirement(Bytes input) {
  start_on_a_host({"image", {{"NVIDIA_REQUIRE_CUDA", std::string(input.text())}}});
}

void fuzz_loader_cache(Bytes input) { look_up_in_loader_cache(input, "libdemo.so"); }

void fuzz_saved(Bytes input) { judge_all(parse_saved_audit(input.text())); }

}  // namespace cudacompat
