// Cubins: ELF files that hold machine code for one GPU architecture.
#pragma once

#include <string_view>
#include <vector>

#include "matrix/model/arch.hpp"
#include "matrix/model/version.hpp"
#include "probe/binary/elf.hpp"

namespace cudacompat {

// Inside a container the driver goes by the entry's header instead.
Arch cubin_arch(const Elf& cubin);
// The compute_XY that it was compiled from, or 0.
int cubin_source_arch(const Elf& cubin);
// 0.0 if the cubin does not say.
Version cubin_toolkit(const Elf& cubin);
// Whether it defines a function or a variable.
bool cubin_has_code(const Elf& cubin);

}  // namespace cudacompat
