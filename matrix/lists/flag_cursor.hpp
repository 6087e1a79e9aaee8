#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/input_error.hpp"

namespace cudacompat {

// Steps through flags whose value follows an equals sign or is the next word.
class FlagCursor {
 public:
  explicit FlagCursor(const std::vector<std::string>& flags) : flags_(flags) {}

  bool at_end() const { return next_ == flags_.size(); }
  std::string_view take_word() { return flags_[next_++]; }

  std::optional<std::string> take_value(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      std::string_view rest = flags_[next_];
      if (!strip_prefix(rest, name) || (!rest.empty() && !strip_prefix(rest, "="))) continue;
      if (take_word() != name) return std::string(rest);
      if (at_end()) throw InputError("the flag ", name, " has no value");
      return std::string(take_word());
    }
    return std::nullopt;
  }

  bool take_any(std::initializer_list<std::string_view> names) {
    const bool found = std::find(names.begin(), names.end(), flags_[next_]) != names.end();
    if (found) ++next_;
    return found;
  }

  // Moves the words taken since the last call to the end of `words`.
  void file_under(std::vector<std::string>& words) {
    for (; filed_ < next_; ++filed_) words.push_back(flags_[filed_]);
  }

 private:
  const std::vector<std::string>& flags_;
  size_t next_ = 0;
  size_t filed_ = 0;
};

}  // namespace cudacompat
