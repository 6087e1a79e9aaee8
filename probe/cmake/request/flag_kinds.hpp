// Sorts a project's compiler flags by what they mean to a probe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudacompat {

struct FlagKinds {
  std::vector<std::string> arch;      // choose the images
  std::vector<std::string> relevant;  // choose the host compiler, the target system or the packing
  std::vector<std::string> other;     // the rest that a probe could safely be given
  std::string stray_value;            // of a -gencode that is not there
};

// Reads no value, so it does not throw.
FlagKinds sort_by_kind(const std::vector<std::string>& flags);
// Whether text that cannot be evaluated yet might change the images.
bool may_change_images(std::string_view text);

}  // namespace cudacompat
