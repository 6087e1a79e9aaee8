#include <future>

#include "matrix/findings/checkup.hpp"
#include "matrix/findings/opengl_findings.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/toolkits.hpp"
#include "probe/cli/commands.hpp"
#include "probe/machine/observe.hpp"
#include "probe/machine/opengl.hpp"
#include "probe/snapshot/snapshot.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/files.hpp"
#include "probe/toolkit/compiler.hpp"
#include "probe/toolkit/find_compiler.hpp"

namespace cudacompat {
namespace {

InstalledToolkit toolkit_of(const std::filesystem::path& compiler, bool named) {
  return {identify_compiler(compiler).toolkit, compiler.u8string(), named};
}

std::vector<InstalledToolkit> installed_toolkits() {
  std::vector<InstalledToolkit> toolkits;
  for (const auto& compiler : installed_cuda_compilers()) {
    try {
      toolkits.push_back(toolkit_of(compiler, false));
    } catch (const InputError&) {
      continue;  // a broken compiler that nobody named says nothing about the driver
    }
  }
  return toolkits;
}

std::vector<InstalledToolkit> toolkits_for(const ToolkitOptions& options) {
  if (options.version) return {{read_toolkit_version(*options.version), "", true}};
  if (options.compiler) return {toolkit_of(std::filesystem::u8path(*options.compiler), true)};
  return installed_toolkits();
}

// A folder lets one command line serve every node of a cluster.
std::filesystem::path snapshot_path(const std::string& wanted, const std::string& host) {
  auto path = std::filesystem::u8path(wanted);
  std::error_code ignored;
  if (ends_with(wanted, "/")) std::filesystem::create_directories(path, ignored);
  if (!std::filesystem::is_directory(path, ignored)) return path;
  return path / std::filesystem::u8path(host + ".json");
}

std::string save(Machine machine, const std::string& wanted) {
  if (wanted.empty()) throw InputError("--save needs the name of a file or a folder");
  machine.hosts = {host_name()};
  const auto path = snapshot_path(wanted, machine.hosts.front());
  write_file_atomically(path, write_snapshot(machine));
  return concat("Saved a snapshot to ", path.u8string());
}

}  // namespace

int run_doctor(const DoctorOptions& options) {
  auto toolkits = std::async(std::launch::async, toolkits_for, options.toolkit);
  const Machine machine = observe_this_machine();
  Report report = check_up(machine, toolkits.get(), options.require_gpu);
  if (options.opengl && report.judged) {
    Report opengl = opengl_report(try_opengl(), machine, options.require_gpu);
    report.judged = opengl.judged;  // what was asked for decides between pass and skip
    append(report, std::move(opengl));
  }
  if (options.save) report.summary.push_back(save(machine, *options.save));
  return print_report(report, options.output);
}

}  // namespace cudacompat
