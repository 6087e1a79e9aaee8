// Which containers hold code, settled with as little decompressing as will do.
#pragma once

#include <vector>

#include "probe/binary/container.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

// Reads every image that is small enough to be empty. `source` is the map that they lie in, if any.
void settle_each(std::vector<Container>& containers, const MappedFile* source);

// Groups the containers by their sets of images, reads each group only until one has code, and
// marks the others redundant. That gives the same verdict, but not the number of gaps.
void settle_by_witness(std::vector<Container>& containers);

}  // namespace cudacompat
