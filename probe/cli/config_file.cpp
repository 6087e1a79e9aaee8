// CLI11's own reader takes a comment inside a list for a value, which would change what a release
// gate checks. So the little of TOML that options need is read here, and all else is refused.
#include "probe/cli/config_file.hpp"

#include <algorithm>
#include <filesystem>

#include "matrix/model/input_error.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

constexpr int largest_file_in_mib = 1;

class TomlReader {
 public:
  TomlReader(std::string_view text, std::string path)
      : all_(text), rest_(text), path_(std::move(path)) {}

  std::vector<ConfigEntry> read() {
    std::vector<ConfigEntry> entries;
    std::string command;
    for (skip_lines(); !rest_.empty(); end_line()) {
      if (take("[")) {
        command = word();
        if (!take("]")) refuse("a table is the name of a command, as in [check]");
        continue;
      }
      ConfigEntry entry{command, replace_all(word(), "_", "-")};
      if (!take("=")) refuse("write an option as in gpu = [\"T4\", \"H100\"]");
      entry.values = take("[") ? list() : std::vector{word()};
      const auto is_same = [&](const ConfigEntry& other) {
        return other.command == command && other.option == entry.option;
      };
      if (std::any_of(entries.begin(), entries.end(), is_same))
        refuse(concat(entry.option, " is set twice; give it one list"));
      entries.push_back(std::move(entry));
    }
    return entries;
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw InputError(
        concat(path_, ':',
               1 + std::count(all_.begin(), all_.end() - static_cast<long>(rest_.size()), '\n'),
               ": ", reason));
  }

  std::string_view take_before(size_t end) {
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take(std::string_view mark) {
    take_before(rest_.find_first_not_of(" \t"));
    return strip_prefix(rest_, mark);
  }

  // Returns whether a line ended.
  bool skip_lines() {
    bool has_ended = false;
    for (;; has_ended = true) {
      if (take("#")) take_before(rest_.find_first_of("\r\n"));
      if (!take("\n") && !take("\r")) return has_ended || rest_.empty();
    }
  }

  void end_line() {
    if (!skip_lines())
      refuse(
          "there is more after the value; put text in \"straight quotes\", and several values in "
          "[brackets]");
  }

  std::string word() {
    for (const char* quote : {"\"", "'"}) {
      if (take(quote)) return quoted(*quote);
    }
    const std::string_view bare = take_before(rest_.find_first_not_of(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.+"));
    if (bare.empty()) refuse("a name or a value is missing; put text in \"straight quotes\"");
    return std::string(bare);
  }

  std::string quoted(char quote) {
    std::string text;
    while (!strip_prefix(rest_, {&quote, 1})) {
      if (rest_.empty() || rest_.front() == '\n') refuse("a quote is not closed");
      if (quote == '"' && strip_prefix(rest_, "\\") && !starts_with(rest_, "\\") &&
          !starts_with(rest_, "\"")) {
        refuse("write a backslash twice, or use 'single quotes'");
      }
      text += take_before(1);
    }
    return text;
  }

  std::vector<std::string> list() {
    std::vector<std::string> values;
    for (skip_lines(); !take("]"); skip_lines()) {
      if (rest_.empty()) refuse("a list is not closed");
      values.push_back(word());
      skip_lines();
      if (!take(",") && !starts_with(rest_, "]"))
        refuse("a list needs commas between its values, and a ] at its end");
    }
    return values;
  }

  std::string_view all_;
  std::string_view rest_;
  std::string path_;
};

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::string& path) {
  namespace fs = std::filesystem;
  // Text that is pasted from a web page has non-breaking spaces.
  const std::string text = replace_all(read_text_file(path, largest_file_in_mib), "\xC2\xA0", " ");
  std::vector<ConfigEntry> entries = TomlReader(text, path).read();
  for (ConfigEntry& entry : entries) {
    if (entry.option != "machine" && entry.option != "library-path" && entry.option != "root")
      continue;
    for (std::string& value : entry.values)
      value = (fs::u8path(path).parent_path() / fs::u8path(value)).u8string();
  }
  return entries;
}

}  // namespace cudacompat
