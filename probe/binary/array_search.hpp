// Device code that a program holds as arrays among its data: fatbins, cubins and PTX text.
#pragma once

#include <vector>

#include "probe/binary/container.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

// What only starts like one is passed over. `source` is the map that the data lies in, if any.
std::vector<Container> search_arrays(Bytes data, bool bare_images_too, const MappedFile* source);

}  // namespace cudacompat
