#include "probe/cmake/cuda_files.hpp"

#include <map>

#include "matrix/model/input_error.hpp"
#include "probe/audit/audit.hpp"
#include "probe/binary/file_format.hpp"
#include "probe/launch/compiler_cache.hpp"
#include "probe/launch/json_text.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

bool is_binary(const fs::path& file) {
  try {
    const MappedFile mapped(file);
    const FileFormat format = format_of(Bytes(mapped.content()));
    return format == FileFormat::elf || format == FileFormat::pe || format == FileFormat::coff ||
           format == FileFormat::static_library;
  } catch (const std::exception&) {
    return false;
  }
}

bool has_cuda(const Code& code) {
  const auto is_nvidias = [](const MissingLibrary& library) {
    return find_nvidia_library(library.name) != nullptr;
  };
  const Needs& needs = code.needs;
  return !code.units.empty() || code.toolkit || !code.loads.empty() ||
         !needs.driver_calls.empty() || needs.nvrtc ||
         std::any_of(needs.missing_libraries.begin(), needs.missing_libraries.end(), is_nvidias);
}

std::set<std::string> read_for_cuda(std::vector<std::string> files) {
  files.erase(std::remove_if(files.begin(), files.end(),
                             [](const std::string& file) { return !is_binary(fs::u8path(file)); }),
              files.end());
  if (files.empty()) return {};
  const Audit audit = read_audit(files, {});
  std::set<std::string> found;
  for (size_t index = 0; index < audit.given_count; ++index) {
    if (has_cuda(audit.codes[index])) found.insert(audit.codes[index].subject);
  }
  for (const UnreadableInput& input : audit.unreadable) found.insert(input.path);
  return found;
}

bool is_named_like_output(const fs::directory_entry& file) {
  const std::string name = lowercase(file.path().filename().u8string());
  for (const char* ending : {".so", ".a", ".dll", ".exe", ".lib", ".pyd"}) {
    if (ends_with(name, ending)) return true;
  }
  std::error_code absent;
  return contains(name, ".so.") ||
         (!ends_with(name, ".obj") &&
          (file.status(absent).permissions() & fs::perms::owner_exec) != fs::perms::none);
}

}  // namespace

bool is_runtime(const std::string& path) {
  return library_stem(fs::u8path(path).filename().u8string()) == "cudart";
}

std::set<std::string> files_with_cuda(const std::vector<std::string>& files, const fs::path& work) {
  // For each real path, the file's fingerprint and the answer.
  using Answers = std::vector<std::pair<std::string, std::pair<std::string, bool>>>;
  if (files.empty()) return {};
  const fs::path store = CompilerCache(work, {}).file_for({}, ".files");
  const Answers stored =
      from_json_text<Answers>(try_read_file(store).value_or("")).value_or(Answers{});
  std::map<std::string, std::pair<std::string, bool>> answers(stored.begin(), stored.end());
  std::vector<std::string> real_paths;
  std::vector<std::string> unread;
  for (const std::string& file : files) {
    std::error_code absent;
    const fs::path real = fs::weakly_canonical(fs::u8path(file), absent);
    const std::string& path = real_paths.emplace_back(real.generic_u8string());
    const std::string now = fingerprint(real);
    if (std::exchange(answers[path].first, now) != now) unread.push_back(path);
  }
  const std::set<std::string> read = read_for_cuda(unread);
  for (const std::string& path : unread) answers[path].second = read.count(path) != 0;
  std::set<std::string> found;
  for (size_t index = 0; index < files.size(); ++index) {
    if (answers[real_paths[index]].second) found.insert(files[index]);
  }
  try {
    if (!unread.empty())
      write_file_atomically(store, to_json_text(Answers(answers.begin(), answers.end())));
  } catch (const InputError&) {
    return found;  // the build folder may be read-only where the tests run
  }
  return found;
}

std::vector<std::string> outputs_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code failure;
  fs::recursive_directory_iterator entry(fs::u8path(folder),
                                         fs::directory_options::skip_permission_denied, failure);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    const fs::path& path = entry->path();
    const bool is_our_work = path.filename() == "cudacompat" && fs::exists(path / "plan", failure);
    if (path.filename() == "CMakeFiles" || path.filename() == ".git" || is_our_work)
      entry.disable_recursion_pending();
    if (fs::is_regular_file(entry->symlink_status(failure)) && is_named_like_output(*entry))
      files.push_back(path.generic_u8string());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace cudacompat
