#include "matrix/fleet/collected_output.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

using Cause = FailedQuery::Cause;

// In lower case, with a space for all but letters and digits. The first that fits counts.
constexpr std::pair<std::string_view, Cause> signs_of_failure[] = {
    {" version mismatch ", Cause::versions_differ},
    {" not a valid field ", Cause::field_unknown},
    {" no devices ", Cause::no_devices},
    {" communicate with ", Cause::no_driver},
    {" driver not loaded ", Cause::no_driver},
    {" libnvidia ml ", Cause::no_driver},
    {" not found ", Cause::no_driver},
    {" not recognized ", Cause::no_driver},
    {" no such file ", Cause::no_driver},
    {" unreachable ", Cause::unreachable},
    {" connect to ", Cause::unreachable},
    {" connection ", Cause::unreachable},
    {" resolve hostname ", Cause::unreachable},
    {" publickey ", Cause::unreachable},
    {" host key ", Cause::unreachable},
    {" could not ", Cause::other},
};
constexpr std::string_view words_of_failure[] = {
    "failed",  "failure", "error",   "err",    "fatal",   "fault",      "unable",      "cannot",
    "couldn",  "dumped",  "illegal", "denied", "invalid", "killed",     "aborted",     "exited",
    "timeout", "timed",   "lost",    "reset",  "refused", "terminated", "insufficient"};

// clush draws 15 dashes and dshbak 16.
bool is_banner_rule(std::string_view line) {
  return (line.size() == 15 || line.size() == 16) &&
         line.find_first_not_of('-') == std::string_view::npos;
}

std::string first_word(std::string_view text) {
  return std::string(text.substr(0, text.find(' ')));
}

std::optional<Banner> one_line_banner(std::string_view line) {
  if (strip_prefix(line, "==> ") && strip_suffix(line, " <==")) return {{std::string(line), true}};
  for (const char* status : {" | CHANGED", " | SUCCESS", " | FAILED", " | UNREACHABLE"}) {
    if (line.find(status) != line.find(' ') || !contains(line, status)) continue;
    return {{first_word(line), false, !contains(line, " | rc=0")}};
  }
  for (const std::string_view status : {"[SUCCESS] ", "[FAILURE] "}) {
    const size_t at = starts_with(line, "[") ? line.find(status) : std::string_view::npos;
    if (at == std::string_view::npos) continue;
    return {{first_word(line.substr(at + status.size())), false, contains(status, "FAILURE")}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Banner> BannerReader::read(std::string_view line) {
  const Place place = std::exchange(place_, Place::outside);
  if (is_banner_rule(line)) {
    if (place == Place::outside) place_ = Place::after_top_rule;
    return std::nullopt;
  }
  const bool names_hosts = !line.empty() && (!contains(line, " ") || matches_glob(line, "* (*)"));
  if (place != Place::after_top_rule || !names_hosts) return one_line_banner(line);
  place_ = Place::after_hosts;
  return {{first_word(line)}};
}

std::optional<HostLine> split_host_prefix(std::string_view line, bool only_from_tool) {
  if (starts_with(line, "pdsh@") && contains(line, ": ")) {
    line.remove_prefix(line.find(": ") + 2);
  } else if (!strip_prefix(line, "clush: ") && !strip_prefix(line, "srun: error: ") &&
             only_from_tool && !contains(line, ": ssh: ")) {
    return std::nullopt;
  }
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  // clush follows a set with its size: "n[3-4] (2)".
  const std::string_view hosts = line.substr(0, std::min(colon, line.find(" (")));
  if (hosts.empty() || contains(hosts, " ") || hosts == "ssh") return std::nullopt;
  return HostLine{hosts, trim(line.substr(colon + 1))};
}

bool is_noise(std::string_view line) {
  if (line.find_first_not_of("-=+|: ") == std::string_view::npos) return true;
  if (starts_with(line, "srun: ")) return !contains(line, "error");
  const std::string start = lowercase(line.substr(0, line.find(':')));
  return start == "warning" || start == "[warning]" || start == "[deprecation warning]";
}

std::optional<Cause> failure_in(std::string_view text) {
  std::string words = concat(' ', lowercase(text), ' ');
  std::replace_if(
      words.begin(), words.end(), [](unsigned char c) { return !std::isalnum(c); }, ' ');
  for (const auto& [sign, cause] : signs_of_failure) {
    if (contains(words, sign)) return cause;
  }
  for (const std::string_view word : words_of_failure) {
    if (contains(words, concat(' ', word, ' '))) return Cause::other;
  }
  return std::nullopt;
}

}  // namespace cudacompat
