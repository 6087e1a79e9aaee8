#include "probe/cmake/configure/toolkit_mix.hpp"

#include <set>

#include "matrix/findings/toolchain_findings.hpp"
#include "matrix/model/text.hpp"
#include "probe/cmake/configure/prebuilt_libraries.hpp"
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
void add_if_runtime(ToolkitParts& parts, const Request& request, const std::string& link) {
  if (!contains(link, "cudart")) return;
  const std::string file = file_of_link(request, link);
  if (is_runtime(file)) parts.runtimes.insert(file);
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
    for (const std::string* link : closure.others) add_if_runtime(parts, request, *link);
  }
  for (const size_t target : used) {
    const Record& properties = request.targets[target].properties;
    add_items(parts.include_folders,
              graph.evaluate_property(properties, "INTERFACE_INCLUDE_DIRECTORIES"));
    add_if_runtime(parts, request, properties.text("IMPORTED_LOCATION"));
  }
  return parts;
}

void add_headers(ToolkitMix& mix, const std::string& folder) {
  const auto version = version_of_headers(fs::u8path(folder));
  if (!version || *version == mix.toolkit) return;
  mix.parts.push_back({false, *version, folder});
  mix.severity = Severity::error;
}

// A newer runtime of the same major version runs older code.
void add_runtime(ToolkitMix& mix, const fs::path& file) {
  const auto version = version_of_runtime(file);
  if (!version || *version == mix.toolkit) return;
  const bool is_tolerable = version->major == mix.toolkit.major && *version > mix.toolkit;
  mix.parts.push_back({true, *version, file.u8string()});
  mix.severity = std::max(mix.severity, is_tolerable ? Severity::warning : Severity::error);
}

}  // namespace

std::optional<Finding> check_toolkit_mix(const Request& request, const TargetGraph& graph,
                                         const std::vector<size_t>& users,
                                         const ListCompiler& compiler) {
  const ToolkitParts parts = find_parts(request, graph, users);
  const CudaCompiler& cuda = compiler.setup.cuda;
  ToolkitMix mix{Severity::note, cuda.toolkit, cuda.path.u8string(),
                 cuda.path.parent_path().parent_path().generic_u8string()};
  for (const std::string& folder : compiler.defaults.include_folders) add_headers(mix, folder);
  mix.own_headers_differ = !mix.parts.empty();
  for (const std::string& folder : parts.include_folders) add_headers(mix, folder);
  for (const std::string& file : parts.runtimes) add_runtime(mix, fs::u8path(file));
  for (const std::string& folder : parts.link_folders)
    add_runtime(mix, fs::u8path(folder) / "libcudart.so");
  if (mix.parts.empty()) return std::nullopt;
  return toolkit_mixed(mix);
}

}  // namespace cudacompat
