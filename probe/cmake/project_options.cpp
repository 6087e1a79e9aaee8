#include "probe/cmake/project_options.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/tables/architectures.hpp"
#include "probe/cmake/request/record.hpp"

namespace cudacompat {
namespace {

constexpr const char* digits = "0123456789";

// 80 for Kokkos_ARCH_AMPERE80 or USE_SM_80, but not for Kokkos_ARCH_ARMV80.
std::optional<int> architecture_of_switch(const ProjectOption& option) {
  const std::string name = lowercase(option.name);
  const size_t start = name.find_last_not_of(digits) + 1;
  const auto number = parse_number(name.substr(start));
  const Architecture* row = number ? find_architecture({*number}) : nullptr;
  if (row == nullptr) return std::nullopt;
  std::string_view stem = std::string_view(name).substr(0, start);
  strip_suffix(stem, "_");
  const bool is_nvidias = ends_with(stem, "_sm") || ends_with(stem, lowercase(row->generation));
  return is_nvidias ? number : std::nullopt;
}

ListOrigin origin_in_switches(const std::vector<ProjectOption>& options, const std::string& name) {
  ListOrigin origin{ListOrigin::Kind::switches, name};
  const std::string prefix = name.substr(0, name.rfind('_') + 1);
  for (const ProjectOption& option : options) {
    const auto number = architecture_of_switch(option);
    if (number && starts_with(option.name, prefix))
      origin.switches.emplace_back(*number, option.name);
  }
  return origin;
}

// FindCUDA's cuda_select_nvcc_arch_flags() takes these words, or numbers with a dot.
bool is_for_find_cuda(const ProjectOption& option) {
  return contains(option.name, "CUDA") &&
         (option.value == "Auto" || option.value == "Common" || option.value == "All");
}

}  // namespace

std::set<int> architectures_in(std::string_view value) {
  std::set<int> numbers;
  for (const std::string& word : split(value, ";, ")) {
    std::string_view rest = word;
    for (const char* prefix : {"sm_", "sm", "compute_"}) strip_prefix(rest, prefix);
    const std::string plain = replace_all(std::string(rest), ".", "");
    const auto number = parse_number(plain.substr(0, plain.find_first_not_of(digits)));
    if (!number || find_architecture({*number}) == nullptr) return {};
    numbers.insert(*number);
  }
  return numbers;
}

std::set<int> architectures_in(const std::vector<Image>& images) {
  std::set<int> numbers;
  for (const Image& image : images) numbers.insert(image.arch.number);
  return numbers;
}

bool is_named_for_architectures(std::string_view name) {
  const std::string lower = concat('_', lowercase(name));
  constexpr std::string_view signs[] = {"_arch",   "cudaarch",   "gpuarch",
                                        "gencode", "_compute",   "capabilit",
                                        "_sm",     "gpu_target", "cuda_cc"};
  return std::any_of(std::begin(signs), std::end(signs),
                     [&](std::string_view sign) { return contains(lower, sign); });
}

std::optional<ListOrigin> origin_among(const std::vector<ProjectOption>& options,
                                       const std::set<int>& architectures) {
  if (architectures.empty()) return std::nullopt;
  for (const ProjectOption& option : options) {
    const auto number = architecture_of_switch(option);
    if (number && architectures == std::set{*number} && is_cmake_true(option.value))
      return origin_in_switches(options, option.name);
    if (architectures_in(option.value) == architectures)
      return ListOrigin{ListOrigin::Kind::option, option.name, option.value};
  }
  const auto found = std::find_if(options.begin(), options.end(), is_for_find_cuda);
  if (found == options.end()) return std::nullopt;
  return ListOrigin{ListOrigin::Kind::option, found->name,
                    to_string(Capability{*architectures.begin()})};
}

ListOrigin declared_origin(const std::vector<ProjectOption>& options, const std::string& name) {
  for (const ProjectOption& option : options) {
    if (option.name != name) continue;
    if (architecture_of_switch(option)) return origin_in_switches(options, name);
    return {ListOrigin::Kind::option, name, is_for_find_cuda(option) ? "8.0" : option.value};
  }
  return {ListOrigin::Kind::option, name};
}

}  // namespace cudacompat
