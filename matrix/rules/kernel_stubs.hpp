// Kernels that have no body on a GPU. Healthy libraries hold thousands, so a stub alone is no
// problem: only the two patterns here are, and a body that a new release has lost.
#pragma once

#include <string>
#include <vector>

#include "matrix/rules/assessment.hpp"

namespace cudacompat {

// Warns where `picked` has a stub although a newer image, not newer than the GPU, has the body; and
// where a kernel refuses in every image and the GPU's most specific target was not built.
void add_kernel_stubs(const Unit& unit, const Image* picked, Capability gpu,
                      const std::vector<std::string>& allow_partial, Assessment& assessment);

bool lacks_body(const KernelStub& stub, const Image& image);

// 90a for an H100, and 86 for a GPU that has no `a` target.
Arch most_specific_target(Capability gpu);

}  // namespace cudacompat
