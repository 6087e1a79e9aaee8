// How to set an architecture list in the place where it comes from, and in that place's style.
#pragma once

#include <string>

#include "matrix/model/arch_list.hpp"

namespace cudacompat {

// What to paste or edit so that the list becomes `list`.
std::string how_to_set(const ArchList& list, const ListOrigin& origin);
// The same as a fix of its own.
std::string how_to_change(const ArchList& list, const ListOrigin& origin);

}  // namespace cudacompat
