#include "probe/fleet/machine_files.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include "matrix/fleet/csv_machines.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/snapshot/snapshot.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

constexpr size_t errors_shown = 10;
constexpr size_t smallest_batch = 200;
constexpr size_t most_threads = 16;
constexpr int largest_file_in_mib = 256;

// Hidden entries belong to file managers, version control and saves that are still under way. A
// link may lead back to a folder that has been listed.
void list_folder(const fs::path& folder, std::set<fs::path>& listed,
                 std::vector<std::string>& files) {
  if (!listed.insert(fs::canonical(folder)).second) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string path = entry.path().u8string();
    if (starts_with(entry.path().filename().u8string(), ".")) continue;
    std::error_code unreadable;  // which reading it will report
    if (entry.is_directory(unreadable)) {
      list_folder(entry.path(), listed, files);
    } else if (entry.is_other(unreadable)) {
      throw InputError(path + ": is a pipe, socket or device, and reading it might never end; " +
                       "move it out of the folder");
    } else {
      files.push_back(path);
    }
  }
}

std::vector<std::string> files_at(const std::string& path) {
  std::error_code not_a_folder;
  if (!fs::is_directory(fs::u8path(path), not_a_folder)) return {path};
  std::vector<std::string> files;
  try {
    std::set<fs::path> listed;
    list_folder(fs::u8path(path), listed, files);
  } catch (const fs::filesystem_error& error) {
    throw InputError(concat(error.path1().u8string(), ": ", error.code().message()));
  }
  if (files.empty())
    throw InputError(concat(path, ": the folder holds no snapshot and no CSV file"));
  std::sort(files.begin(), files.end());
  return files;
}

void read_machine_file(const std::string& file, Os csv_os, MachineGroups& groups) {
  const std::string text = read_text_file(file, largest_file_in_mib);
  if (!starts_with(trim(text), "{") && !ends_with(file, ".json")) {
    for (Machine& machine : parse_machines_csv(text, file, csv_os)) groups.add(std::move(machine));
    return;
  }
  Machine machine = parse_snapshot(text, file);
  if (machine.hosts.empty()) machine.hosts = {file};
  groups.add(std::move(machine));
}

[[noreturn]] void refuse(std::vector<std::string> errors) {
  const size_t count = errors.size();
  if (count == 1) throw InputError(errors.front());
  errors.resize(std::min(count, errors_shown));
  if (count > errors_shown) errors.push_back(concat("and ", count - errors_shown, " more"));
  throw InputError(concat(count, " machine files cannot be read:\n", join(errors, "\n")));
}

struct Batch {
  std::vector<Machine> machines;  // grouped
  std::vector<std::string> errors;
};

Batch read_batch(const std::vector<std::string>& files, size_t first, size_t last, Os csv_os) {
  MachineGroups groups;
  std::vector<std::string> errors;
  for (size_t index = first; index < last; ++index) {
    try {
      read_machine_file(files[index], csv_os, groups);
    } catch (const InputError& error) {
      errors.emplace_back(error.what());
    }
  }
  return {std::move(groups).finish(), std::move(errors)};
}

// Runs of files, so that the result is in the files' order. The caller's thread reads the first.
std::vector<std::future<Batch>> start_batches(const std::vector<std::string>& files, Os csv_os) {
  const size_t cores = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, most_threads);
  const size_t size = std::max(smallest_batch, (files.size() + cores - 1) / cores);
  std::vector<std::future<Batch>> batches;
  for (size_t first = 0; first < files.size(); first += size) {
    const auto policy =
        first == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
    batches.push_back(std::async(policy, read_batch, std::cref(files), first,
                                 std::min(first + size, files.size()), csv_os));
  }
  return batches;
}

}  // namespace

void read_machine_files(const std::vector<std::string>& paths, Os csv_os, MachineGroups& groups) {
  if (paths.empty()) return;
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    for (std::string& file : files_at(path)) files.push_back(std::move(file));
  }
  std::vector<std::string> errors;
  for (std::future<Batch>& pending : start_batches(files, csv_os)) {
    Batch batch = pending.get();
    for (Machine& machine : batch.machines) groups.add(std::move(machine));
    append(errors, batch.errors);
  }
  if (!errors.empty()) refuse(std::move(errors));
}

}  // namespace cudacompat
