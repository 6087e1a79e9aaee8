#include "probe/cmake/configure/prebuilt_libraries.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "probe/cmake/cuda_files.hpp"
#include "probe/toolkit/toolkit_files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

std::string name_of(const std::string& path) { return fs::u8path(path).filename().u8string(); }

// The driver is the machine's, and the device runtime follows the program's own code.
bool is_never_judged(const std::string& path) {
  return is_driver_library(name_of(path)) || library_stem(name_of(path)) == "cudadevrt" ||
         contains(path, "/stubs/");
}

// The runtime has no device code, and needs a driver of its major version.
Code code_of_runtime(const std::string& path, Version toolkit) {
  return {path, {}, Provenance::nvidia_library, toolkit};
}

// Which copy of a library is loaded depends on the program, so the target's test looks at that.
void treat_as_linked(Code& code) {
  const NvidiaLibrary* row = code.is_nvidias() ? find_nvidia_library(code.subject) : nullptr;
  if (row != nullptr && row->use == LibraryUse::optional)
    code.provenance = Provenance::nvidia_optional;
  if (code.provenance == Provenance::named) code.provenance = Provenance::dependency;
  code.needs.missing_libraries.clear();
  code.needs.missing_symbols.clear();
  code.needs.shadowing_libraries.clear();
  code.needs.links_driver = true;
}

}  // namespace

bool is_runtime(const std::string& path) { return library_stem(name_of(path)) == "cudart"; }

// FindCUDAToolkit's targets may be local to a folder, but its cache entries are not.
std::string file_of_link(const Request& request, const std::string& item) {
  std::string_view name = item;
  const std::string file =
      strip_prefix(name, "CUDA::") ? request.cache.text(concat("CUDA_", name, "_LIBRARY")) : item;
  return file.find_first_of("/\\") != file.npos && fs::u8path(file).is_absolute() ? file : "";
}

bool is_prebuilt(const Request& request, const std::string& file) {
  const std::string build = request.project.text("CMAKE_BINARY_DIR");
  const bool is_in_build =
      build != request.project.text("CMAKE_SOURCE_DIR") && starts_with(file, build + '/');
  std::error_code absent;
  return !is_in_build && fs::is_regular_file(fs::u8path(file), absent);
}

void keep_cuda_libraries(Plan& plan, const fs::path& work) {
  std::vector<std::string> paths;
  for (const PrebuiltLibrary& library : plan.libraries) {
    if (!is_runtime(library.path) && !is_never_judged(library.path)) paths.push_back(library.path);
  }
  const std::set<std::string> with_cuda = files_with_cuda(paths, work);
  std::vector<PrebuiltLibrary> kept;
  std::vector<std::optional<size_t>> new_indices;
  for (PrebuiltLibrary& library : plan.libraries) {
    const bool keeps = is_runtime(library.path) || with_cuda.count(library.path) != 0;
    new_indices.push_back(keeps ? std::optional(kept.size()) : std::nullopt);
    if (keeps) kept.push_back(std::move(library));
  }
  plan.libraries = std::move(kept);
  for (PlannedTarget& target : plan.targets) {
    remove_where(target.libraries, [&](size_t index) { return !new_indices[index]; });
    for (size_t& index : target.libraries) index = new_indices[index].value();
  }
}

Audit read_libraries(const Plan& plan, const Check& check) {
  std::set<size_t> linked;
  bool compiles_cuda = false;
  for (const size_t index : check.targets) {
    const PlannedTarget& target = plan.targets[index];
    linked.insert(target.libraries.begin(), target.libraries.end());
    compiles_cuda = compiles_cuda || !target.groups.empty();
  }
  Audit runtimes;
  std::vector<std::string> paths;
  for (const size_t index : linked) {
    const PrebuiltLibrary& library = plan.libraries[index];
    if (name_matches(library.name_for(check), check.exclude)) continue;
    if (!is_runtime(library.path)) {
      paths.push_back(library.path);
      continue;
    }
    // The project's own code answers for the runtime of its compiler.
    const auto toolkit = version_of_runtime(fs::u8path(library.path));
    if (toolkit && !compiles_cuda)
      runtimes.codes.push_back(code_of_runtime(library.path, *toolkit));
  }
  ScanOptions scan;
  if (!check.allow_partial.empty()) scan.read.kernels = KernelReading::to_judge;
  Audit audit = paths.empty() ? Audit{} : read_audit(paths, scan);
  for (Code& code : audit.codes) {
    treat_as_linked(code);
    code.is_background = name_matches(code.subject, check.exclude);
    for (const PrebuiltLibrary& library : plan.libraries) {
      if (library.path != code.subject || !name_matches(library.imported_as, check.allow_partial))
        continue;
      for (Unit& unit : code.units) unit.library = library.imported_as;
    }
  }
  runtimes.given_count = runtimes.codes.size();
  append(audit, std::move(runtimes));
  // A file that cannot be read is no reason to stop, since its program is read after the build.
  append(audit.passed_over, std::exchange(audit.unreadable, {}));
  return audit;
}

}  // namespace cudacompat
