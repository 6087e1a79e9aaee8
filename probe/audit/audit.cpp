#include "probe/audit/audit.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "matrix/findings/input_findings.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/audit/saved_audit.hpp"
#include "probe/audit/sites.hpp"
#include "probe/place/loader.hpp"

namespace cudacompat {
namespace {

void require_folder(const char* option, const std::string& folder) {
  std::error_code absent;
  if (!std::filesystem::is_directory(std::filesystem::u8path(folder), absent))
    throw InputError(option, ' ', folder, " is not a folder");
}

bool has_to_do_with_cuda(const Binary& binary) {
  const std::vector<std::string>& needed = binary.linkage.needed;
  return binary.code.container_count != 0 || binary.code.toolkit ||
         (!binary.code.is_nvidias() && !binary.linkage.imports.empty()) ||
         std::any_of(needed.begin(), needed.end(),
                     [](const std::string& name) { return find_nvidia_library(name) != nullptr; });
}

// A program in a package is one of its tools, and a root is full of the distribution's own.
bool is_users_program(const GivenFile& file, const Site& site, bool uses_cuda) {
  if (!file.binary->linkage.is_program || file.package.installer != Package::Installer::none)
    return false;
  if (file.is_named || site.kind != SearchedPlace::root) return file.is_named || !file.is_installed;
  const auto is_under = [&](const char* folder) { return starts_with(file.path, folder); };
  const auto system_folders = {"/bin/",      "/sbin/",   "/lib",       "/usr/bin/",
                               "/usr/sbin/", "/usr/lib", "/usr/share/"};
  if (is_under("/usr/local/cuda") || is_in_nvidia_tool(file.path) || file.is_installed)
    return false;
  return uses_cuda || std::none_of(system_folders.begin(), system_folders.end(), is_under);
}

// A plug-in in a package gets many libraries from its host, so only those that may hold kernels are
// missed.
bool is_worth_missing(const MissingLibrary& library, const GivenFile& file, bool is_program) {
  const std::string name = lowercase(library.name);
  return is_program || find_nvidia_library(name) != nullptr || contains(name, "cuda") ||
         contains(name, "gpu") || file.is_named;
}

class AuditBuilder {
 public:
  AuditBuilder(const ScanOptions& scan, const ReadRequest& request)
      : scan_(scan), request_(request) {}

  Audit build(Sites& found) {
    for (const Site& site : found.sites) {
      for (const auto& [name, path] : site.search.bundled) given_names_.insert(name);
    }
    for (Site& site : found.sites) {
      Loader loader(*site.place, std::move(site.search), request_);
      for (const GivenFile& file : site.files) add_given(file, site, loader);
    }
    append(audit_.unreadable, std::move(found.unreadable));
    audit_.passed_over = std::move(found.passed_over);
    return finish();
  }

 private:
  void add_given(const GivenFile& file, const Site& site, Loader& loader) {
    const Binary& binary = *file.binary;
    if (is_driver_library(file_name_of(file.path)) && !file.is_named) return;
    const bool follows = binary.is_linked && !scan_.no_dependencies;
    const bool is_loaded_first = binary.linkage.is_program && !file.is_installed;
    Process process = follows ? loader.load(file.path, binary, is_loaded_first) : Process{};
    // Another input, such as a second wheel, may bring the library.
    remove_where(process.missing, [&](const MissingLibrary& library) {
      return site.kind == SearchedPlace::package && library.off_the_path.empty() &&
             given_names_.count(lowercase(library.name)) != 0;
    });
    const bool uses_cuda =
        has_to_do_with_cuda(binary) ||
        std::any_of(process.files.begin(), process.files.end(),
                    [](const LoadedFile& loaded) { return has_to_do_with_cuda(*loaded.binary); });
    const bool is_program = is_users_program(file, site, uses_cuda);
    std::vector<MissingLibrary> missing = process.missing;
    remove_where(missing, [&](const MissingLibrary& library) {
      return !is_worth_missing(library, file, is_program);
    });
    if (uses_cuda || file.is_named) {
      for (UnreadableInput& library : process.unreadable) add_unreadable(std::move(library));
    }
    if (!uses_cuda && missing.empty()) return;

    Code code = binary.code;
    code.subject = site.place->name_of(file.path);
    code.package = file.package;
    code.image = site.image;
    code.is_loose = binary.is_bare_image && !file.is_named;
    if (!file.is_named && is_in_nvidia_tool(file.path))
      code.provenance = Provenance::nvidia_optional;
    if (file.is_named && code.is_nvidias()) code.provenance = Provenance::nvidia_library;
    code.needs.place = site.kind;
    code.needs.is_program = is_program;
    code.needs.missing_libraries = std::move(missing);
    add_calls(binary, follows ? &process : nullptr, code.needs);
    if (follows) loader.add_link_faults(process, is_loaded_first, code.needs);
    const auto is_pytorch = [](const std::string& name) { return library_stem(name) == "c10"; };
    if (std::any_of(binary.linkage.needed.begin(), binary.linkage.needed.end(), is_pytorch))
      code.origin.spelling = Spelling::pytorch;
    std::vector<const Binary*> loads;
    for (const LoadedFile& loaded : process.files) {
      if (loaded.loader == nullptr || !has_to_do_with_cuda(*loaded.binary)) continue;
      loads.push_back(loaded.binary);
      if (dependencies_.count(loaded.binary) == 0) add_dependency(loaded, process, site);
    }
    given_.push_back({&binary, std::move(code), std::move(loads)});
  }

  void add_dependency(const LoadedFile& file, const Process& process, const Site& site) {
    Code code = file.binary->code;
    const std::string folder = parent_of(file.path);
    code.subject = file.place->name_of(
        joined(file.place->real_path(folder).value_or(folder), file_name_of(file.path)));
    if (code.provenance == Provenance::named) code.provenance = Provenance::dependency;
    code.image = site.image;
    add_calls(*file.binary, &process, code.needs);
    dependencies_.emplace(file.binary, std::move(code));
    dependency_order_.push_back(file.binary);
  }

  void add_unreadable(UnreadableInput input) {
    const auto is_same = [&](const UnreadableInput& other) { return other.path == input.path; };
    if (std::none_of(audit_.unreadable.begin(), audit_.unreadable.end(), is_same))
      audit_.unreadable.push_back(std::move(input));
  }

  // A library that was given too is judged as given.
  Audit finish() {
    std::map<const Binary*, size_t> indices;
    for (Given& file : given_) {
      indices.emplace(file.binary, audit_.codes.size());
      audit_.codes.push_back(std::move(file.code));
    }
    audit_.given_count = given_.size();
    for (const Binary* binary : dependency_order_) {
      if (indices.emplace(binary, audit_.codes.size()).second)
        audit_.codes.push_back(std::move(dependencies_.at(binary)));
    }
    for (size_t index = 0; index < given_.size(); ++index) {
      for (const Binary* loaded : given_[index].loads)
        audit_.codes[index].loads.push_back(indices.at(loaded));
    }
    std::vector<UnreadableInput>& unreadable = audit_.unreadable;
    std::stable_sort(unreadable.begin(), unreadable.end(),
                     [](const auto& a, const auto& b) { return a.path < b.path; });
    unreadable.erase(std::unique(unreadable.begin(), unreadable.end(),
                                 [](const auto& a, const auto& b) { return a.path == b.path; }),
                     unreadable.end());
    return std::move(audit_);
  }

  struct Given {
    const Binary* binary;
    Code code;
    std::vector<const Binary*> loads;
  };

  const ScanOptions& scan_;
  const ReadRequest& request_;
  std::set<std::string> given_names_;
  std::vector<Given> given_;
  std::map<const Binary*, Code> dependencies_;
  std::vector<const Binary*> dependency_order_;
  Audit audit_;
};

void add_loose_image(const Code& file, Code& merged) {
  for (const Unit& own : file.units) {
    Unit unit{own.images, UnitRole::bare, file_name_of(file.subject)};
    for (Image& image : unit.images) {
      if (image.kind == ImageKind::cubin)
        image.toolkit_major = file.toolkit.value_or(Version{}).major;
    }
    const auto is_alike = [&](const Unit& other) { return other.images == unit.images; };
    if (std::none_of(merged.units.begin(), merged.units.end(), is_alike))
      merged.units.push_back(std::move(unit));
  }
  merged.container_count += file.container_count;
  append(merged.image_totals, file.image_totals);
}

}  // namespace

Audit read_audit(const std::vector<std::string>& paths, const ScanOptions& scan) {
  for (const std::string& folder : scan.library_paths) require_folder("--library-path", folder);
  if (!scan.root.empty()) require_folder("--root", scan.root);
  std::vector<std::string> saved;
  std::vector<std::string> unsaved;
  for (const std::string& path : paths) (is_saved_audit(path) ? saved : unsaved).push_back(path);
  ReadRequest request{scan.read};
  if (scan.deep) request.options.arrays = ArraySearch::everywhere;
  Sites sites = find_sites(unsaved, scan, request);
  Audit audit = AuditBuilder(scan, request).build(sites);
  for (const std::string& path : saved) {
    try {
      append(audit, read_saved_audit(path, !scan.no_dependencies));
    } catch (const std::exception& error) {
      audit.unreadable.push_back({path, reason_for(error)});
    }
  }
  return audit;
}

void append(Audit& audit, Audit more) {
  for (Code& code : audit.codes) {
    for (size_t& index : code.loads) index += index < audit.given_count ? 0 : more.given_count;
  }
  for (Code& code : more.codes) {
    for (size_t& index : code.loads)
      index += index < more.given_count ? audit.given_count : audit.codes.size();
  }
  const auto split_at =
      std::make_move_iterator(more.codes.begin() + static_cast<long>(more.given_count));
  audit.codes.insert(audit.codes.begin() + static_cast<long>(audit.given_count),
                     std::make_move_iterator(more.codes.begin()), split_at);
  audit.codes.insert(audit.codes.end(), split_at, std::make_move_iterator(more.codes.end()));
  audit.given_count += more.given_count;
  append(audit.unreadable, std::move(more.unreadable));
  append(audit.passed_over, std::move(more.passed_over));
}

std::vector<Code> codes_to_judge(Audit& audit) {
  std::vector<Code> codes;
  std::vector<size_t> new_indices;
  std::map<std::string, size_t> loose_of_package;
  for (Code& code : audit.codes) {
    new_indices.push_back(codes.size());
    if (!code.is_loose) {
      codes.push_back(std::move(code));
      continue;
    }
    const auto [place, is_first] = loose_of_package.try_emplace(code.package.id, codes.size());
    if (is_first) {
      Code& merged = codes.emplace_back(Code{code.subject, {}, code.provenance});
      merged.package = code.package;
      merged.image = code.image;
      merged.is_loose = true;
    }
    add_loose_image(code, codes[place->second]);
  }
  for (Code& code : codes) {
    for (size_t& index : code.loads) index = new_indices[index];
    if (code.is_loose && code.container_count > 1) code.subject = name_of_loose_images(code);
  }
  return codes;
}

Report reading_report(const Audit& audit) {
  Report report;
  report.unreadable = audit.unreadable;
  if (!audit.passed_over.empty()) report.findings.push_back(files_passed_over(audit.passed_over));
  return report;
}

}  // namespace cudacompat
