#include "probe/launch/compiler_cache.hpp"

#include "matrix/model/text.hpp"
#include "probe/launch/json_text.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// The product's fingerprint, and what the command printed.
using RememberedRun = std::pair<std::string, ProcessResult>;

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
  const auto known = from_json_text<RememberedRun>(
      try_read_file(file_for(command.arguments, ".run")).value_or(""));
  if (!known || known->first != fingerprint(product)) return std::nullopt;
  return known->second;
}

ProcessResult CompilerCache::run(const Command& command, const fs::path& product) const {
  if (auto known = recall(command, product)) return *known;
  ProcessResult result = run_process(command);
  if (result.succeeded()) {
    write_file_atomically(file_for(command.arguments, ".run"),
                          to_json_text(RememberedRun{fingerprint(product), result}));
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
