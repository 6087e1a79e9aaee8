// The dynamic symbols of an ELF program or shared library, with their versions.
#pragma once

#include "probe/binary/elf.hpp"
#include "probe/binary/host_file.hpp"

namespace cudacompat {

// Fills the imports and exports. The soname must be read already.
void read_dynamic_symbols(const Elf& elf, Linkage& linkage);

}  // namespace cudacompat
