#include "probe/launch/compiler_cache.hpp"

#include "matrix/model/text.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// A remembered run is the product's fingerprint, the length of the standard output, and both
// streams. Reading them as JSON would take a quarter of a reconfigure's time in the tool.
std::string text_of_run(const fs::path& product, const ProcessResult& result) {
  return concat(fingerprint(product), result.output.size(), '\n', result.output, result.errors);
}

std::optional<ProcessResult> run_in(std::string_view text, const fs::path& product) {
  if (!strip_prefix(text, fingerprint(product))) return std::nullopt;
  const size_t start = text.find('\n') + 1;
  const auto length = parse_number(trim(text.substr(0, start)));
  if (!length || start + *length > text.size()) return std::nullopt;
  return ProcessResult{ProcessResult::End::exited, 0, std::string(text.substr(start, *length)),
                       std::string(text.substr(start + *length))};
}

}  // namespace

std::string fingerprint(const fs::path& file) {
  std::error_code absent;
  const auto time = fs::last_write_time(file, absent).time_since_epoch().count();
  return concat(fs::weakly_canonical(file, absent).u8string(), ' ', fs::file_size(file, absent),
                ' ', static_cast<long long>(time), '\n');
}

CompilerCache::CompilerCache(const fs::path& work, const std::vector<fs::path>& inputs)
    : folder_(work / "cache"), inputs_(fingerprint(own_executable())) {
  std::error_code read_only;
  fs::create_directories(folder_, read_only);
  for (const fs::path& input : inputs) inputs_ += fingerprint(input);
  for (const char* name :
       {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH", "CPLUS_INCLUDE_PATH"}) {
    inputs_ += concat(environment_variable(name).value_or(""), '\n');
  }
}

std::optional<ProcessResult> CompilerCache::recall(const Command& command,
                                                   const fs::path& product) const {
  return run_in(try_read_file(file_for(command.arguments, ".run")).value_or(""), product);
}

ProcessResult CompilerCache::run(const Command& command, const fs::path& product) const {
  if (auto known = recall(command, product)) return *known;
  ProcessResult result = run_process(command);
  if (result.succeeded()) {
    write_file_atomically(file_for(command.arguments, ".run"), text_of_run(product, result));
  }
  return result;
}

bool CompilerCache::has(const Command& command, const fs::path& product) const {
  return recall(command, product).has_value();
}

std::string CompilerCache::remember(const std::string& question,
                                    const std::function<std::string()>& ask) const {
  const fs::path entry = file_for({question}, ".answer");
  if (auto known = try_read_file(entry)) return *known;
  std::string answer = ask();
  write_file_atomically(entry, answer);
  return answer;
}

fs::path CompilerCache::file_for(const std::vector<std::string>& flags, const char* suffix) const {
  return folder_ / concat(std::hash<std::string>()(inputs_ + join(flags, "\n")), suffix);
}

}  // namespace cudacompat
