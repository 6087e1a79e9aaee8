#include "matrix/rules/kernel_stubs.hpp"

#include <algorithm>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/intent.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

bool newer_image_has_body(const Unit& unit, const KernelStub& stub, const Image& picked,
                          Capability gpu) {
  return std::any_of(unit.images.begin(), unit.images.end(), [&](const Image& image) {
    return picked.arch.number < image.arch.number && image.arch.number <= gpu.number &&
           holds(stub.with_body, to_string(image));
  });
}

bool waits_for_specific_target(const Unit& unit, const KernelStub& stub, Capability gpu) {
  if (!stub.always_refuses) return false;
  const auto is_this_generation = [&](int arch) { return arch / 10 == gpu.major_number(); };
  const auto is_specific = [&](const Image& image) {
    return image.arch == most_specific_target(gpu);
  };
  const std::vector<int>& named = stub.named_archs;
  return (named.empty() || std::any_of(named.begin(), named.end(), is_this_generation)) &&
         std::none_of(unit.images.begin(), unit.images.end(), is_specific);
}

void add(Cause cause, const Unit& unit, const Image* picked, const std::string& kernel,
         std::vector<Problem>& problems) {
  auto problem = std::find_if(problems.begin(), problems.end(),
                              [&](const Problem& other) { return other.cause == cause; });
  if (problem == problems.end()) {
    problem = problems.insert(problem, {cause, Severity::warning, Intent::none, {}, picked});
  }
  add_once(problem->units, &unit);
  add_once(problem->names, kernel);
}

}  // namespace

void add_kernel_stubs(const Unit& unit, const Image* picked, Capability gpu,
                      const std::vector<std::string>& allow_partial, Assessment& assessment) {
  for (const KernelStub& stub : unit.stubs) {
    if (picked == nullptr || !lacks_body(stub, *picked)) continue;
    if (name_matches(stub.kernel, allow_partial)) continue;
    if (newer_image_has_body(unit, stub, *picked, gpu)) {
      add(Cause::body_in_newer_image, unit, picked, stub.kernel, assessment.problems);
    } else if (waits_for_specific_target(unit, stub, gpu)) {
      add(Cause::kernel_refuses, unit, picked, stub.kernel, assessment.problems);
    }
  }
}

bool lacks_body(const KernelStub& stub, const Image& image) {
  return holds(stub.without_body, to_string(image));
}

Arch most_specific_target(Capability gpu) {
  const Architecture* row = find_architecture(gpu);
  return {gpu.number, row && row->first_specific_toolkit ? Variant::specific : Variant::plain};
}

}  // namespace cudacompat
