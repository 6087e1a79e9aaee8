// The programs and libraries of this process, as they lie in its memory.
#pragma once

#include <string>
#include <vector>

#include "probe/binary/bytes.hpp"

namespace cudacompat {

struct LoadedModule {
  std::vector<Bytes> parts;  // all that can be read
  std::vector<Bytes> data;   // those of them in which nvcc's records of its containers may lie
};

// The module that preflight is linked into, and all that it links but NVIDIA's libraries.
std::vector<LoadedModule> own_modules();

}  // namespace cudacompat
