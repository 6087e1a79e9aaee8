#include "matrix/diagnosis/visible_devices.hpp"

#include <algorithm>
#include <vector>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// The driver ignores what follows the digits.
std::optional<int> index_in(std::string_view entry) {
  entry = trim(entry);
  return parse_number(entry.substr(0, entry.find_first_not_of("0123456789")));
}

// Looks only as far as the driver does: to the first entry that names no GPU.
std::optional<int> repeated_index(const std::string& value, size_t gpu_count) {
  std::vector<int> seen;
  for (const std::string& entry : split(value, ",")) {
    const auto index = index_in(entry);
    if (!index || static_cast<size_t>(*index) >= gpu_count) break;
    if (std::count(seen.begin(), seen.end(), *index) > 0) return index;
    seen.push_back(*index);
  }
  return std::nullopt;
}

VisibleDevicesFault::Kind kind_of_word(std::string_view word) {
  using Fault = VisibleDevicesFault;
  if (starts_with(word, "\"") || starts_with(word, "'")) return Fault::quoted;
  if (strip_prefix(word, "-") && index_in(word)) return Fault::negative;
  const bool is_uuid = starts_with(word, "GPU-") || starts_with(word, "MIG-");
  return is_uuid ? Fault::unknown_uuid : Fault::unknown_word;
}

}  // namespace

std::optional<VisibleDevicesFault> fault_in_visible_devices(const std::string& value,
                                                            size_t gpu_count) {
  if (trim(value).empty()) return {{VisibleDevicesFault::empty}};
  if (const auto index = repeated_index(value, gpu_count)) {
    return {{VisibleDevicesFault::repeated, concat(*index)}};
  }
  const std::string first(trim(std::string_view(value).substr(0, value.find(','))));
  const auto index = index_in(first);
  if (!index) return {{kind_of_word(first), first}};
  if (static_cast<size_t>(*index) < gpu_count) return std::nullopt;
  return {{VisibleDevicesFault::no_such_gpu, concat(*index)}};
}

bool hides_on_purpose(const std::string& value) {
  return trim(value).empty() || trim(value) == "-1";
}

}  // namespace cudacompat
