// Completes a build's stamp with the device code that lies in the memory of this process.
#pragma once

#include <vector>

#include "matrix/model/code.hpp"
#include "probe/preflight/loaded_modules.hpp"

namespace cudacompat {

// Adds each list of images that the modules register with the runtime. A list that the code has
// already is left as it is, since the stamp knows the intent. Throws FormatError.
void add_loaded_units(const std::vector<LoadedModule>& modules, Code& code);

}  // namespace cudacompat
