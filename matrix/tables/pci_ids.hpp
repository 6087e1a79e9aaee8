#pragma once

#include <optional>
#include <string>

#include "matrix/model/evidence.hpp"

namespace cudacompat {

constexpr int nvidia_pci_vendor = 0x10de;

// For a display or 3D controller alone: audio and bridge functions have ids in the same ranges.
std::optional<Capability> capability_of_pci_device(int device_id);
// The name that the system gave, or else "NVIDIA device 10de:2330".
std::string name_of(const Board& board);

}  // namespace cudacompat
