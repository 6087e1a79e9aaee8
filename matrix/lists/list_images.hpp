// From an architecture list to the images that it makes, and back.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/model/code.hpp"
#include "matrix/model/machine.hpp"

namespace cudacompat {

// Replaces all, all-major or native with the entries that nvcc gives them, and an empty list with
// the compiler's default. Throws InputError for native with no GPU.
ArchList expand_list(ArchList list, Version toolkit, const std::vector<Gpu>& local_gpus = {});

// The list must be expanded. Duplicates are dropped.
std::vector<Image> images_of(const ArchList& list, Version toolkit);
// The list as a single unit.
Code code_of(const ArchList& list, Version toolkit, std::string subject);
// One image for each entry: "80" intends the architecture, and does not insist on its PTX.
std::vector<Image> intended_images(const ArchList& list);
// Those of `wanted` that are not among `images`, by kind and architecture.
std::vector<Image> lacking_from(const std::vector<Image>& images, const std::vector<Image>& wanted);
// Whether neither lacks any of the other.
bool are_same_images(const std::vector<Image>& a, const std::vector<Image>& b);
// The oldest toolkit that has every entry, or had it before dropping it.
Version oldest_toolkit_for(const ArchList& list);
// The shortest list that makes these cubins and PTX, by rising architecture.
ArchList list_of(const std::vector<Image>& images);

}  // namespace cudacompat
