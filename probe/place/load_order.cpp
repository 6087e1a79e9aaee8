#include "probe/place/load_order.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "probe/place/loader_cache.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

using Names = std::vector<std::string>;

const LoadedFile& program_of(const LoadedFile& file) {
  const LoadedFile* first = &file;
  while (first->loader != nullptr) first = first->loader;
  return *first;
}

// A program's $ORIGIN is where it really lies; a library's is where it was found.
std::string origin_of(const LoadedFile& file) {
  const bool is_program = file.loader == nullptr && file.binary->linkage.is_program;
  const std::string folder =
      parent_of(is_program ? file.place->real_path(file.path).value_or(file.path) : file.path);
  return file.place->real_path(folder).value_or(folder);
}

// An empty entry is the current folder, but an empty path has no entries.
Names entries_of(const std::string& path, std::string_view separators) {
  Names entries;
  for (size_t start = 0, end = 0; !path.empty() && end != path.npos; start = end + 1) {
    end = path.find_first_of(separators, start);
    entries.push_back(start == std::min(end, path.size()) ? "." : path.substr(start, end - start));
  }
  return entries;
}

Names expanded(const Names& entries, const std::string& variable, const Names& values) {
  Names all;
  for (const std::string& entry : entries) {
    for (const std::string& value : values) {
      add_once(all, replace_all(replace_all(entry, "${" + variable + "}", value), "$" + variable,
                                value));
    }
  }
  return all;
}

void read_configuration(const Place& root, const std::string& file, int depth, Names& folders) {
  constexpr int deepest_include = 2;
  for (const std::string& line : split(root.text_of(file), "\r\n")) {
    std::string_view entry = trim(std::string_view(line).substr(0, line.find('#')));
    if (!strip_prefix(entry, "include ")) {
      if (starts_with(entry, "/")) add_once(folders, std::string(entry));
      continue;
    }
    const std::string glob = starts_with(trim(entry), "/") ? std::string(trim(entry))
                                                           : joined(parent_of(file), trim(entry));
    for (const std::string& name :
         depth < deepest_include ? root.names_in(parent_of(glob)) : Names{}) {
      if (matches_glob(name, file_name_of(glob)))
        read_configuration(root, joined(parent_of(glob), name), depth + 1, folders);
    }
  }
}

}  // namespace

void LoadOrder::add_folder(Place* place, const std::string& folder, const std::string& name,
                           FoundBy found_by, const LoadedFile& needer, Paths& paths) {
  // Windows ignores case, so its folders are listed. So are the variants for newer processors.
  const bool is_windows = needer.binary->linkage.host.windows;
  const std::string listed = is_windows ? folder : joined(folder, "glibc-hwcaps");
  const auto [listing, is_new] = listings_.try_emplace({place, listed});
  if (is_new) listing->second = place->names_in(listed);
  for (auto entry = listing->second.rbegin(); entry != listing->second.rend(); ++entry) {
    if (is_windows && lowercase(*entry) == lowercase(name))
      paths.push_back({place, joined(folder, *entry), found_by});
    if (!is_windows && processor_has_level(*entry))
      paths.push_back({place, joined(joined(listed, *entry), name), found_by});
  }
  if (!is_windows) paths.push_back({place, joined(folder, name), found_by});
}

void LoadOrder::add_search_path(const Names& entries, const LoadedFile& owner,
                                const std::string& name, FoundBy found_by, Paths& paths) {
  Names folders = entries;
  if (contains(join(entries, ""), "$")) {
    const std::string& processor = owner.binary->code.needs.processor;
    // The value of $LIB depends on the distribution.
    folders = expanded(
        expanded(
            expanded(folders, "LIB", {concat("lib/", processor, "-linux-gnu"), "lib64", "lib"}),
            "PLATFORM", {processor, processor == "x86_64" ? "haswell" : processor}),
        "ORIGIN", {origin_of(owner)});
  }
  Place* place = found_by == FoundBy::environment ? &place_ : owner.place;
  for (const std::string& folder : folders) {
    const std::string& limit = settings_.confined_to;
    const bool is_outside =
        !limit.empty() && !lies_within(folder, limit) && !lies_within(folder, origin_of(owner));
    if (!is_outside) add_folder(place, folder, name, found_by, owner, paths);
  }
}

std::vector<LibraryPath> LoadOrder::paths_for(const std::string& name, const LoadedFile& needer,
                                              bool is_for_program) {
  Paths paths;
  const Linkage& linkage = needer.binary->linkage;
  if (contains(name, "/")) {
    add_search_path({parent_of(name)}, needer, file_name_of(name), FoundBy::rpath, paths);
    append(paths, bundled_copies(file_name_of(name), needer));
    return paths;
  }
  if (linkage.host.windows) {
    for (const LoadedFile* owner : {&program_of(needer), &needer})
      add_folder(owner->place, origin_of(*owner), name, FoundBy::runpath, needer, paths);
  }
  // RPATH passes down to what a file loads, and RUNPATH switches it off.
  for (const LoadedFile* owner = &needer; owner != nullptr && linkage.runpath.empty();
       owner = owner->loader) {
    if (owner->binary->linkage.runpath.empty())
      add_search_path(entries_of(owner->binary->linkage.rpath, ":"), *owner, name, FoundBy::rpath,
                      paths);
  }
  for (const std::string& folder : settings_.library_paths)
    add_folder(settings_.this_machine, folder, name, FoundBy::library_path, needer, paths);
  if (linkage.host.windows == (this_os() == Os::windows) || &place_ != settings_.this_machine) {
    add_search_path(entries_of(settings_.library_path_variable, linkage.host.windows ? ";" : ":;"),
                    program_of(needer), name, FoundBy::environment, paths);
  }
  add_search_path(entries_of(linkage.runpath, ":"), needer, name, FoundBy::runpath, paths);
  if (!is_for_program || settings_.programs_find_bundled)
    append(paths, bundled_copies(name, needer));
  if (settings_.searches_system && !linkage.host.windows) {
    for (const std::string& path : system_paths(name)) paths.push_back({&place_, path});
  }
  return paths;
}

std::vector<LibraryPath> LoadOrder::bundled_copies(const std::string& name,
                                                   const LoadedFile& needer) const {
  Paths paths;
  const auto [first, last] = settings_.bundled.equal_range(lowercase(name));
  for (auto copy = first; copy != last; ++copy)
    paths.push_back({&place_, copy->second, FoundBy::name});
  const auto nearness = [&](const LibraryPath& copy) {
    return std::mismatch(copy.path.begin(), copy.path.end(), needer.path.begin(), needer.path.end())
               .first -
           copy.path.begin();
  };
  std::stable_sort(paths.begin(), paths.end(),
                   [&](const auto& a, const auto& b) { return nearness(a) > nearness(b); });
  return paths;
}

const Names& LoadOrder::system_paths(const std::string& name) {
  const auto [known, is_new] = system_paths_.try_emplace(name);
  if (!is_new) return known->second;
  if (!loader_cache_) {
    loader_cache_ = place_.text_of("/etc/ld.so.cache");
    // NVIDIA's container toolkit runs ldconfig as a container starts.
    if (&place_ != settings_.this_machine) system_folders_ = configured_folders(place_);
    append(system_folders_, split("/usr/lib/x86_64-linux-gnu /lib/x86_64-linux-gnu "
                                  "/usr/lib/aarch64-linux-gnu /lib/aarch64-linux-gnu "
                                  "/lib64 /usr/lib64 /lib /usr/lib",
                                  " "));
  }
  known->second = look_up_in_loader_cache(Bytes(*loader_cache_), name);
  for (const std::string& folder : system_folders_) known->second.push_back(joined(folder, name));
  return known->second;
}

std::vector<std::string> configured_folders(const Place& root) {
  Names folders;
  read_configuration(root, "/etc/ld.so.conf", 0, folders);
  return folders;
}

}  // namespace cudacompat
