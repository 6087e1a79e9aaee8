#include "matrix/fleet/host_names.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// A name around its last run of digits.
struct Numbered {
  std::string_view prefix;
  std::string_view digits;
  std::string_view suffix;
};

Numbered numbered(std::string_view host) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  size_t end = host.size();
  while (end > 0 && !is_digit(host[end - 1])) --end;
  size_t start = end;
  while (start > 0 && is_digit(host[start - 1])) --start;
  if (start == end) return {host, {}, {}};
  return {host.substr(0, start), host.substr(start, end - start), host.substr(end)};
}

bool comes_before(const std::string& first, const std::string& second) {
  const auto order = [](const Numbered& name) {
    return std::make_tuple(name.prefix, name.suffix, name.digits.size(), name.digits);
  };
  return order(numbered(first)) < order(numbered(second));
}

bool same_series(const Numbered& a, const Numbered& b) {
  return a.prefix == b.prefix && a.suffix == b.suffix && !a.digits.empty() && !b.digits.empty();
}

bool follows(const Numbered& a, const Numbered& b) {
  const auto first = parse_number(a.digits);
  const auto second = parse_number(b.digits);
  const bool same_padding = a.digits.size() == b.digits.size() || !starts_with(b.digits, "0");
  return same_series(a, b) && first && second && *second - 1 == *first && same_padding;
}

// "001-128" or "130". Moves `at` past the run.
std::string take_run(const std::vector<std::string>& hosts, size_t& at) {
  const size_t first = at++;
  while (at < hosts.size() && follows(numbered(hosts[at - 1]), numbered(hosts[at]))) ++at;
  const std::string_view start = numbered(hosts[first]).digits;
  return at == first + 1 ? concat(start) : concat(start, '-', numbered(hosts[at - 1]).digits);
}

// "gpu[001-128,130]". Moves `at` past the hosts that it names.
std::string take_series(const std::vector<std::string>& hosts, size_t& at) {
  const size_t first = at;
  const Numbered name = numbered(hosts[first]);
  std::string runs = take_run(hosts, at);
  while (at < hosts.size() && same_series(name, numbered(hosts[at]))) {
    runs += ',' + take_run(hosts, at);
  }
  return at == first + 1 ? hosts[first] : concat(name.prefix, '[', runs, ']', name.suffix);
}

// Adds the hosts of "r[1-2]n[01-04]". False if it is no such pattern, or has too many.
bool add_expanded(const std::string& pattern, std::vector<std::string>& hosts, size_t most) {
  const size_t open = pattern.find('[');
  if (open == std::string::npos) {
    hosts.push_back(pattern);
    return hosts.size() <= most;
  }
  const size_t close = pattern.find(']', open);
  if (close == std::string::npos) return false;
  const auto runs = split(std::string_view(pattern).substr(open + 1, close - open - 1), ",");
  for (const std::string& run : runs) {
    const std::string start = run.substr(0, run.find('-'));
    const auto first = parse_number(start);
    const auto last = parse_number(run.substr(run.find('-') + 1));  // npos + 1 is the start
    if (!first || !last || *last < *first) return false;
    for (long long number = *first; number <= *last; ++number) {
      std::string digits = concat(number);
      digits.insert(0, start.size() - std::min(start.size(), digits.size()), '0');
      if (!add_expanded(pattern.substr(0, open) + digits + pattern.substr(close + 1), hosts, most))
        return false;
    }
  }
  return !runs.empty();
}

}  // namespace

std::vector<std::string> expand_hosts(const std::string& set, size_t most) {
  constexpr size_t longest_pattern = 10'000;
  if (set.find_first_of("[,") == std::string::npos || contains(set, " ")) return {set};
  std::vector<std::string> hosts;
  std::string pattern;
  bool in_brackets = false;
  for (const char letter : set + ',') {
    if (letter == '[' || letter == ']') in_brackets = letter == '[';
    if (letter != ',' || in_brackets) {
      pattern += letter;
    } else if (pattern.empty() || pattern.size() > longest_pattern ||
               !add_expanded(std::exchange(pattern, ""), hosts, most)) {
      return {set};
    }
  }
  return in_brackets ? std::vector{set} : hosts;
}

void sort_hosts(std::vector<std::string>& hosts) {
  if (!std::is_sorted(hosts.begin(), hosts.end(), comes_before)) {
    std::sort(hosts.begin(), hosts.end(), comes_before);
  }
  hosts.erase(std::unique(hosts.begin(), hosts.end()), hosts.end());
}

std::string host_ranges(const std::vector<std::string>& hosts) {
  std::vector<std::string> series;
  for (size_t at = 0; at < hosts.size();) series.push_back(take_series(hosts, at));
  return join(series, ", ");
}

}  // namespace cudacompat
