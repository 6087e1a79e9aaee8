// /etc/ld.so.cache, in which the GNU loader looks up the system's libraries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "probe/binary/bytes.hpp"

namespace cudacompat {

// The paths listed for a name, in the loader's order. Like the loader, ignores a damaged cache.
std::vector<std::string> look_up_in_loader_cache(Bytes cache, std::string_view name);

}  // namespace cudacompat
