// Finds a GPU by its name, as people type it and as nvidia-smi prints it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// Nothing for an unknown name. Throws InputError, with the choices, for an ambiguous one.
std::optional<Gpu> find_gpu(std::string_view name);

// Whether the name is known, be it ambiguous or not.
bool is_gpu_name(std::string_view name);

// The model that an unknown name is likeliest to be a slip for.
std::optional<std::string> nearest_gpu_name(std::string_view name);

// Stands for every GPU of a capability, and is named after its generation.
Gpu gpu_of(Capability capability);

// "A10, RTX 3090"; empty if the table has no GPU of this capability.
std::string well_known_gpus(Capability capability);

}  // namespace cudacompat
