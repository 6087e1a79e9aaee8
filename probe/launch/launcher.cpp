#include "probe/launch/launcher.hpp"

#include "matrix/findings/probe_findings.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {

ProcessResult Launcher::run(const std::vector<std::string>& command) const {
  std::vector<std::string> words = prefix;
  append(words, command);
  return run_process({words, std::chrono::seconds(time_limit_seconds)});
}

Finding Launcher::failure(const ProcessResult& result) const {
  const bool timed_out = result.end == ProcessResult::End::timed_out;
  return launcher_failed({prefix, result.succeeded() ? "" : describe_end(result),
                          split(result.errors, "\r\n"), timed_out ? time_limit_seconds : 0,
                          own_executable().u8string()});
}

}  // namespace cudacompat
