// NVIDIA's fatbin containers. Only headers are read here, and headers are never compressed.
#pragma once

#include <string_view>
#include <vector>

#include "probe/binary/container.hpp"
#include "probe/binary/header_window.hpp"

namespace cudacompat {

// The magic number and version 1.
inline constexpr std::string_view fatbin_magic{"\x50\xed\x55\xba\x01\x00", 6};

// Reads a section or file that holds containers and padding, and nothing else.
std::vector<Container> read_containers(Bytes section, Placement placement, HeaderWindow& window);

// Reads what may be a container among other data. False if it only starts like one; the entries
// that were read up to there are kept.
bool read_found_container(Bytes rest, Container& container);

}  // namespace cudacompat
