#include "probe/audit/sites.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "probe/audit/progress.hpp"
#include "probe/place/file_walk.hpp"
#include "probe/place/image_layout.hpp"
#include "probe/place/package_owners.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// A plain folder or archive is one package. In an environment or a root, a file that no package
// owns goes with the others in its folder, and in folders for other versions of CUDA.
Package package_for(const std::string& path, const std::string& top, const Site& site,
                    const PackageOwners& owners, bool is_installed) {
  const Package* owner = owners.owner_of(path);
  if (site.kind == SearchedPlace::package && owner != nullptr &&
      !contains(owner->id, "site-packages")) {
    return {site.place->name_of(top), owner->installer};
  }
  if (owner != nullptr) return *owner;
  const bool is_by_folder =
      site.kind == SearchedPlace::root || (is_installed && site.kind != SearchedPlace::package);
  return {is_by_folder ? without_variant_words(site.place->name_of(parent_of(path)))
                       : site.place->name_of(top)};
}

class SiteFinder {
 public:
  SiteFinder(const ScanOptions& scan, const ReadRequest& request) : scan_(scan), request_(request) {
    here_ = add_place<DiskPlace>();
    request_.on_progress = [this](std::uint64_t bytes) {
      progress_.show("reading", bytes_read_ += bytes, total_bytes_);
    };
  }

  Sites find(const std::vector<std::string>& paths) {
    Place* place = scan_.root.empty() ? here_ : add_place<DiskPlace>(root_prefix());
    Site& named = place == here_ ? add_disk_site() : add_root_site(place, {});
    std::vector<std::string> files;
    for (const std::string& given : paths) {
      attempt(given, [&] {
        if (given == "-")
          return add_reading("standard input", read_standard_input(request_), named, {}, "");
        const std::string path =
            place == here_ ? fs::u8path(given).generic_u8string() : path_in_root(given);
        const auto real = place->real_path(path);
        const EntryKind kind = real ? place->kind_of(*real) : EntryKind::absent;
        if (kind == EntryKind::folder)
          return place == here_ ? add_disk_folder(path) : add_tree(named, path);
        if (kind == EntryKind::other) throw FormatError("not a regular file or a folder");
        files.push_back(path);
      });
    }
    add_named_files(files, named);
    return std::move(found_);
  }

 private:
  template <typename Kind, typename... Arguments>
  Kind* add_place(Arguments... arguments) {
    return static_cast<Kind*>(
        found_.places.emplace_back(std::make_unique<Kind>(std::move(arguments)...)).get());
  }

  template <typename Work>
  void attempt(const std::string& name, const Work& work) {
    try {
      work();
    } catch (const std::exception& error) {
      found_.unreadable.push_back({name, reason_for(error)});
    }
  }

  std::string root_prefix() const {
    std::string root = fs::u8path(scan_.root).generic_u8string();
    while (ends_with(root, "/")) root.pop_back();
    return root.empty() ? "/." : root;
  }

  // A path may be given as this machine sees it, or as the root does.
  std::string path_in_root(const std::string& given) const {
    const auto plain = [](const std::string& path) {
      return joined(fs::absolute(fs::u8path(path)).lexically_normal().generic_u8string(), "");
    };
    const std::string root = plain(scan_.root);
    std::string path = starts_with(plain(given), root)
                           ? plain(given).substr(root.size() - 1)
                           : joined("/", given.substr(starts_with(given, "/") ? 1 : 0));
    if (path.size() > 1 && path.back() == '/') path.pop_back();
    return path;
  }

  Site& add_site(Place* place, SearchedPlace kind) {
    return found_.sites.emplace_back(Site{place, kind, {here_, scan_.library_paths}});
  }

  Site& add_disk_site() {
    Site& site = add_site(here_, SearchedPlace::this_machine);
    site.search.library_path_variable =
        environment_variable(this_os() == Os::windows ? "PATH" : "LD_LIBRARY_PATH").value_or("");
    site.search.preload = environment_variable("LD_PRELOAD").value_or("");
    return site;
  }

  Site& add_root_site(Place* place, Variables environment) {
    Site& site = add_site(place, SearchedPlace::root);
    site.image = describe_container(*place, environment, request_);
    site.search.library_path_variable = environment["LD_LIBRARY_PATH"];
    site.search.preload = environment["LD_PRELOAD"];
    site.search.programs_find_bundled = false;
    return site;
  }

  void add_named_files(const std::vector<std::string>& paths, Site& site) {
    std::vector<std::string> real_paths;
    for (const std::string& path : paths) {
      real_paths.push_back(site.place->real_path(path).value_or(path));
      std::error_code absent;
      const auto size = fs::file_size(fs::u8path(site.place->name_of(real_paths.back())), absent);
      total_bytes_ += absent ? 0 : size;
    }
    std::vector<SharedReading> readings(paths.size());
    for_each_index(paths.size(), [&](size_t index) {
      const bool is_here = site.place == here_;
      readings[index] = read_file_on_disk(
          fs::u8path(site.place->name_of(is_here ? paths[index] : real_paths[index])), request_,
          true);
    });
    for (size_t index = 0; index < paths.size(); ++index) {
      if (!is_first_time(site, real_paths[index], readings[index])) continue;
      attempt(paths[index], [&] {
        add_reading(site.place->name_of(paths[index]), readings[index], site, {}, paths[index]);
      });
      add_python_libraries(real_paths[index], site);
    }
  }

  // An extension is loaded after the packages beside it have loaded their libraries.
  void add_python_libraries(const std::string& file, Site& site) {
    const size_t end = file.rfind("-packages/");
    if (end == file.npos || !python_folders_.insert(file.substr(0, end)).second) return;
    for (const char* group : {"-packages", "-packages/nvidia"}) {
      const std::string top = file.substr(0, end) + group;
      for (const std::string& package : site.place->names_in(top)) {
        const std::string folder = joined(top, package + "/lib");
        for (const std::string& name : site.place->names_in(folder))
          site.search.bundled.emplace(lowercase(name), joined(folder, name));
      }
    }
  }

  bool is_first_time(Site& site, const std::string& real_path, const SharedReading& reading) {
    return site.place->readings.try_emplace(real_path, reading).second;
  }

  void add_disk_folder(const std::string& folder) {
    if (!add_images(*here_, folder)) add_tree(add_disk_site(), folder);
  }

  void add_reading(const std::string& name, const SharedReading& reading, Site& site,
                   GivenFile file, const std::string& path) {
    if (!reading || name_matches(name, scan_.exclude)) return;
    const bool is_found = !file.package.id.empty();
    const bool is_installed = file.is_installed || site.kind == SearchedPlace::root;
    if (reading->cannot_open)
      found_.passed_over.push_back({name, "this kind of archive cannot be opened"});
    if (!reading->error.empty() && !is_driver_library(file_name_of(path))) {
      // Installed software holds damaged files on purpose, as data for its tests.
      const bool may_be_data = is_found && is_installed && !is_named_like_code(path);
      (may_be_data ? found_.passed_over : found_.unreadable).push_back({name, reading->error});
    }
    if (reading->archive && !(is_found && is_installed)) add_archive(name, reading);
    if (!reading->binary) return;
    found_.archives.push_back(reading);
    file.path = path.empty() ? name : path;
    file.binary = &*reading->binary;
    file.is_named = !is_found;
    add_bundled(file_name_of(file.path), file.path, *file.binary, site);
    add_bundled(file.binary->linkage.soname, file.path, *file.binary, site);
    site.files.push_back(std::move(file));
  }

  static void add_bundled(const std::string& name, const std::string& path, const Binary& binary,
                          Site& site) {
    if (!name.empty() && binary.is_linked && !contains(path, "/stubs/"))
      site.search.bundled.emplace(lowercase(name), path);
  }

  void add_archive(const std::string& name, const SharedReading& reading) {
    found_.archives.push_back(reading);
    auto* place = add_place<ArchivePlace>(name);
    place->add(*reading->archive);
    if (add_images(*place, "/")) return;
    Site& site = add_site(place, SearchedPlace::package);
    site.search.searches_system = false;
    add_tree(site, "/");
  }

  bool add_images(Place& layout, const std::string& folder) {
    const std::vector<StoredImage> images = images_in(layout, folder);
    ReadRequest request = request_;
    request.is_layer = true;
    for (const StoredImage& image : images) {
      std::vector<SharedReading> layers(image.layers.size());
      for_each_index(layers.size(), [&](size_t index) {
        const auto real = layout.real_path(image.layers[index]);
        if (!real || !lies_within(*real, layout.real_path(folder).value()) ||
            layout.kind_of(*real) != EntryKind::file) {
          throw FormatError("the image lacks its layer ", file_name_of(image.layers[index]));
        }
        layers[index] = layout.read(*real, request);
      });
      const std::string name = layout.name_of(folder);
      auto* root = add_place<ArchivePlace>(
          images.size() == 1
              ? name
              : concat(name, '[', image.tag.empty() ? concat(&image - images.data()) : image.tag,
                       ']'));
      for (const SharedReading& layer : layers) {
        if (!layer || !layer->archive)
          throw FormatError("a layer cannot be read: ",
                            layer && !layer->error.empty() ? layer->error : "it is no tar archive");
        root->add(*found_.archives.emplace_back(layer)->archive, true);
      }
      add_tree(add_root_site(root, image.environment), "/");
    }
    return !images.empty();
  }

  void add_tree(Site& site, const std::string& top) {
    Place& place = *site.place;
    const bool is_root = site.kind == SearchedPlace::root;
    FileWalk walk = walk_files(place, top, is_root);
    append(found_.unreadable, std::move(walk.unreadable));
    for (const std::string& link : walk.dead_links) {
      const std::string name = file_name_of(link);
      if (!is_driver_library(name) && !is_system_library(name))
        found_.passed_over.push_back({place.name_of(link), "it is a link to nothing"});
    }
    if (walk.is_installed(top) && &place == here_ && !scan_.judges_this_machine) {
      site.search = {here_, scan_.library_paths, "", "", false, place.real_path(top).value()};
    }
    ReadRequest installed = request_;
    installed.is_installed = true;
    std::vector<SharedReading> readings(walk.files.size());
    for_each_index(readings.size(), [&](size_t index) {
      const WalkedFile& file = walk.files[index];
      if (&place == here_) progress_.show("looking for binaries", index, readings.size());
      readings[index] = place.read(file.real_path,
                                   is_root || walk.is_installed(file.path) ? installed : request_);
    });
    const PackageOwners owners(place, walk.metadata);
    for (size_t index = 0; index < readings.size(); ++index) {
      const WalkedFile& file = walk.files[index];
      if (!readings[index] || !is_first_time(site, file.real_path, readings[index])) continue;
      const bool is_installed = walk.is_installed(file.path) && site.kind != SearchedPlace::package;
      attempt(place.name_of(file.path), [&] {
        add_reading(place.name_of(file.path), readings[index], site,
                    {"", nullptr, package_for(file.path, top, site, owners, is_installed), false,
                     is_installed},
                    file.path);
      });
    }
    for (const WalkedFile& link : walk.file_links) {
      const auto found = place.readings.find(link.real_path);
      if (found != place.readings.end() && found->second && found->second->binary)
        add_bundled(file_name_of(link.path), link.path, *found->second->binary, site);
    }
  }

  const ScanOptions& scan_;
  ReadRequest request_;
  Sites found_;
  Place* here_;
  std::set<std::string> python_folders_;
  ProgressLine progress_;
  std::atomic<std::uint64_t> bytes_read_{0};
  std::atomic<std::uint64_t> total_bytes_{0};
};

}  // namespace

Sites find_sites(const std::vector<std::string>& paths, const ScanOptions& scan,
                 const ReadRequest& request) {
  return SiteFinder(scan, request).find(paths);
}

}  // namespace cudacompat
