// From the containers of one file to the units that the driver picks images from.
#pragma once

#include <vector>

#include "matrix/model/code.hpp"
#include "probe/binary/host_file.hpp"

namespace cudacompat {

struct ContainerUnit {
  Unit unit;
  const Container* container;
  const Container* link_step;  // null unless the container is relocatable and has been linked
};

// Leaves out containers that hold no code, so their emptiness must be settled first.
std::vector<ContainerUnit> units_of(const HostFile& file);

}  // namespace cudacompat
