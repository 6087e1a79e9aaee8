#include "matrix/fleet/cloud_instances.hpp"

#include <algorithm>

#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/clouds.hpp"

namespace cudacompat {
namespace {

// Providers write their own families with spaces, dashes and underscores alike.
std::string squeezed(std::string_view family) { return join(split(family, " -_"), ""); }

bool is_size_of(const CloudFamily& row, std::string_view type) {
  const auto globs = split(row.size_globs, " ");
  return std::any_of(globs.begin(), globs.end(),
                     [&](const std::string& glob) { return matches_glob(type, glob); });
}

[[noreturn]] void refuse_unknown(std::string_view text, std::string_view provider,
                                 std::string_view family) {
  std::vector<std::string> known;
  for (const CloudFamily& row : cloud_families()) {
    if (row.provider != provider || (!known.empty() && known.back() == row.family)) continue;
    known.emplace_back(row.family);
  }
  if (known.empty()) {
    throw InputError("unknown cloud in '", text, "': the prefixes are aws:, gcp: and azure:");
  }
  const auto guess = nearest(family, known);
  throw InputError("unknown instance family '", text, "'",
                   guess ? concat("; did you mean '", provider, ':', *guess, "'?") : ".",
                   " Those with NVIDIA GPUs are ", join(known, ", "));
}

}  // namespace

std::vector<Gpu> cloud_gpus(std::string_view text) {
  const size_t colon = text.find(':');
  const std::string provider = lowercase(trim(text.substr(0, colon)));
  std::string family = lowercase(trim(text.substr(colon + 1)));
  if (provider == "aws" && starts_with(family, "ml.")) family.erase(0, 3);  // SageMaker's prefix
  const auto rows = cloud_families();
  const auto sized = std::find_if(rows.begin(), rows.end(), [&](const CloudFamily& row) {
    return row.provider == provider && is_size_of(row, family);
  });
  if (sized != rows.end()) family = sized->family;
  std::vector<Gpu> gpus;
  for (const CloudFamily& row : rows) {
    if (row.provider == provider && squeezed(row.family) == squeezed(family))
      gpus.push_back(find_gpu(row.gpu).value());
  }
  if (gpus.empty()) refuse_unknown(text, provider, family);
  return gpus;
}

}  // namespace cudacompat
