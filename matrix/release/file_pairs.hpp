// Which file of a new release took the place of which file of the old one.
#pragma once

#include <utility>
#include <vector>

#include "matrix/model/code.hpp"

namespace cudacompat {

// Indices into the old files, then the new.
using FilePairs = std::vector<std::pair<size_t, size_t>>;

// Names are compared without versions and hashes. Of namesakes, the one in the likest folder wins.
FilePairs pair_files(const std::vector<Code>& old_files, const std::vector<Code>& new_files);

}  // namespace cudacompat
