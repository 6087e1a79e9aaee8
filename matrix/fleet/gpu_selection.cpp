#include "matrix/fleet/gpu_selection.hpp"

#include <algorithm>

#include "matrix/fleet/cloud_instances.hpp"
#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

// No new capability will appear below this, so an unknown one there is a slip.
constexpr Capability first_open_capability{100};
// A bare number from here on is a name, such as that of the GeForce 210.
constexpr int first_model_number = 200;
// As a word this means the data-centre brand far more often than the generation of 2006.
constexpr std::string_view brand_and_generation = "tesla";

// Jetsons need builds of their own, so a generation or a range leaves them out.
template <typename Test>
std::vector<Gpu> discrete_gpus_where(Test test) {
  std::vector<Gpu> gpus;
  for (const Architecture& row : architectures()) {
    if (!row.tegra && test(row)) gpus.push_back(gpu_of(row.capability));
  }
  return gpus;
}

std::vector<Gpu> generation_gpus(std::string_view text) {
  std::string name = lowercase(text);
  if (name == brand_and_generation) return {};
  if (name == "ada lovelace" || name == "lovelace") name = "ada";
  return discrete_gpus_where([&](const auto& row) { return lowercase(row.generation) == name; });
}

[[noreturn]] void refuse_unknown(std::string_view text) {
  std::vector<std::string> words{"local", "all"};
  for (const Architecture& row : architectures()) words.push_back(lowercase(row.generation));
  const bool has_digit = text.find_first_of("0123456789") != std::string_view::npos;
  auto guess = has_digit ? std::nullopt : nearest(text, words);
  if (!guess || guess == brand_and_generation) guess = nearest_gpu_name(text);
  throw InputError("unknown GPU '", text, "'",
                   guess ? concat("; did you mean '", *guess, "'?") : ".",
                   " Give a name (H100, rtx 4090), a compute capability (8.6, 86, sm_86), a"
                   " generation (ampere), a range (turing+) or a cloud family (aws:g5)");
}

std::optional<Capability> read_capability(std::string_view text) {
  std::string number = lowercase(text);
  // A GPU is often called by the target that only it can run, such as sm_90a.
  if (starts_with(number, "sm") && (number.back() == 'a' || number.back() == 'f'))
    number.pop_back();
  if (starts_with(number, "sm") && !starts_with(number, "sm_")) number.insert(2, "_");
  const auto capability = parse_capability(number);
  if (const auto whole = parse_number(number); whole && capability) {
    if (*whole < first_undotted_capability) {
      throw InputError("the GPU '", text, "' is ambiguous: write ", *whole,
                       ".0 for that major version, or sm_", *whole,
                       " for a board from before 2010");
    }
    if (*whole >= first_model_number) return std::nullopt;
  }
  if (capability && *capability < first_open_capability && !find_architecture(*capability)) {
    throw InputError("no GPU has compute capability ", *capability, " ('", text,
                     "'). Give one such as 8.6, 86 or sm_86, or a name such as H100");
  }
  return capability;
}

// By rising capability.
std::vector<Gpu> simple_selection(std::string_view text) {
  text = trim(text);
  if (const auto capability = read_capability(text)) return {gpu_of(*capability)};
  if (auto gpus = generation_gpus(text); !gpus.empty()) return gpus;
  if (const auto gpu = find_gpu(text)) return {*gpu};
  refuse_unknown(text);
}

// The first end is kept even if it is a Jetson or newer than the table: the user named it.
std::vector<Gpu> gpus_from(Capability first, std::optional<Capability> last) {
  auto gpus = discrete_gpus_where([&](const Architecture& row) {
    return first < row.capability && (!last || row.capability < *last);
  });
  gpus.insert(gpus.begin(), gpu_of(first));
  if (last && *last != first) gpus.push_back(gpu_of(*last));
  return gpus;
}

std::vector<Gpu> closed_range(std::string_view text, size_t dots) {
  const Capability first = simple_selection(text.substr(0, dots)).front().capability;
  const Capability last = simple_selection(text.substr(dots + 2)).back().capability;
  if (last < first) throw InputError("the range '", text, "' is empty: put the older GPU first");
  return gpus_from(first, last);
}

}  // namespace

std::vector<Gpu> select_gpus(std::string_view text) {
  text = trim(text);
  if (lowercase(text) == "all") return all_gpus();
  if (contains(text, ":")) return cloud_gpus(text);
  if (const size_t dots = text.find(".."); dots != std::string_view::npos) {
    return closed_range(text, dots);
  }
  if (strip_suffix(text, "+")) return gpus_from(simple_selection(text).front().capability, {});
  return simple_selection(text);
}

std::vector<Gpu> all_gpus() {
  std::vector<Gpu> gpus;
  for (const Architecture& row : architectures()) {
    const bool old_number = row.last_toolkit && renamed_arch({row.capability.number});
    if (!old_number) gpus.push_back(gpu_of(row.capability));
  }
  return gpus;
}

}  // namespace cudacompat
