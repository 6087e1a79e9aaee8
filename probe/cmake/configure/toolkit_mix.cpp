#include "probe/cmake/configure/toolkit_mix.hpp"

#include <set>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/toolkit/toolkit_files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

struct ToolkitParts {
  std::set<std::string> include_folders;
  std::set<std::string> runtimes;
  std::set<std::string> link_folders;
};

void add_items(std::set<std::string>& paths, const Evaluated& list) {
  paths.insert(list.items.begin(), list.items.end());
}

// Through FindCUDAToolkit's targets, or by its path.
void add_if_runtime(ToolkitParts& parts, const Project& project, const std::string& link) {
  if (starts_with(link, "CUDA::")) {
    const std::string file = project.settings.text(link);
    if (is_cmake_true(file)) parts.runtimes.insert(file);
  } else if (fs::u8path(link).is_absolute() &&
             contains(fs::u8path(link).filename().u8string(), "cudart")) {
    parts.runtimes.insert(link);
  }
}

ToolkitParts find_parts(const Request& request, const TargetGraph& graph,
                        const std::vector<size_t>& users) {
  ToolkitParts parts;
  std::set<size_t> used;
  for (const size_t user : users) {
    const Record& properties = request.targets[user].properties;
    add_items(parts.include_folders, graph.evaluate_property(properties, "INCLUDE_DIRECTORIES"));
    add_items(parts.link_folders, graph.evaluate_property(properties, "LINK_DIRECTORIES"));
    const TargetGraph::Closure closure = graph.used_by(user);
    used.insert(closure.targets.begin(), closure.targets.end());
    for (const std::string* link : closure.others) {
      if (contains(*link, "cudart")) add_if_runtime(parts, request.project, *link);
    }
  }
  for (const size_t target : used) {
    const Record& properties = request.targets[target].properties;
    add_items(parts.include_folders,
              graph.evaluate_property(properties, "INTERFACE_INCLUDE_DIRECTORIES"));
    add_if_runtime(parts, request.project, properties.text("IMPORTED_LOCATION"));
  }
  return parts;
}

class MixReport {
 public:
  explicit MixReport(const CudaCompiler& compiler) : compiler_(compiler) {}

  void add_headers(const std::string& folder, bool compilers_own) {
    const auto version = version_of_headers(fs::u8path(folder));
    if (!version || *version == compiler_.toolkit) return;
    add("headers", *version, folder, Severity::error);
    own_headers_differ_ = own_headers_differ_ || compilers_own;
  }

  // A newer runtime of the same major version runs older code.
  void add_runtime(const fs::path& file) {
    const auto version = version_of_runtime(file);
    if (!version || *version == compiler_.toolkit) return;
    const bool tolerable =
        version->major == compiler_.toolkit.major && *version > compiler_.toolkit;
    add("cudart", *version, file.u8string(), tolerable ? Severity::warning : Severity::error);
  }

  std::vector<Finding> findings() const {
    if (facts_.empty()) return {};
    Finding finding{
        FindingCode::toolkit_mixed,
        severity_,
        "the build mixes parts of different CUDA toolkits",
        {{"compiler", concat("CUDA ", compiler_.toolkit, ", ", compiler_.path.u8string())}},
        "Structures such as cudaDeviceProp differ between toolkits, so this fails to "
        "compile or, worse, reads wrong values at run time."};
    append(finding.facts, facts_);
    finding.fixes = {
        {own_headers_differ_
             ? concat(
                   "install the CUDA ", compiler_.toolkit,
                   " headers and runtime beside the compiler, or the compiler that goes with these")
             : use_compilers_toolkit()}};
    if (!own_headers_differ_)
      finding.fixes.push_back({"take the other toolkit's paths out of the project"});
    return {finding};
  }

 private:
  void add(const char* label, Version version, const std::string& path, Severity severity) {
    facts_.push_back({label, concat("CUDA ", version, ", ", path)});
    severity_ = std::max(severity_, severity);
  }

  // -U drops what FindCUDAToolkit has cached.
  std::string use_compilers_toolkit() const {
    return concat("-U \"CUDA_*\" -U \"CUDAToolkit_*\" -DCUDAToolkit_ROOT=",
                  shell_quoted(compiler_.path.parent_path().parent_path().generic_u8string()));
  }

  const CudaCompiler& compiler_;
  std::vector<Fact> facts_;
  Severity severity_ = Severity::note;
  bool own_headers_differ_ = false;
};

}  // namespace

std::vector<Finding> check_toolkit_mix(const Request& request, const TargetGraph& graph,
                                       const std::vector<size_t>& users,
                                       const Toolchain& toolchain) {
  const ToolkitParts parts = find_parts(request, graph, users);
  MixReport report(toolchain.compiler());
  for (const std::string& folder : toolchain.defaults().include_folders)
    report.add_headers(folder, true);
  for (const std::string& folder : parts.include_folders) report.add_headers(folder, false);
  for (const std::string& file : parts.runtimes) report.add_runtime(fs::u8path(file));
  for (const std::string& folder : parts.link_folders)
    report.add_runtime(fs::u8path(folder) / "libcudart.so");
  return report.findings();
}

}  // namespace cudacompat
