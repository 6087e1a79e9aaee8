// Reads the kernels of a file's units: their names, and in which images each has no body.
#pragma once

#include <vector>

#include "probe/binary/units.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

enum class KernelReading {
  none,
  to_judge,   // one image of each unit, and the others only where a rule could apply
  to_compare  // every image, since a later release may lose any kernel's body
};

// `source` is the map that the containers lie in, if any. Throws FormatError.
void read_kernels(std::vector<ContainerUnit>& units, KernelReading reading,
                  const MappedFile* source);

}  // namespace cudacompat
