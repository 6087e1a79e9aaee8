#pragma once

#include <string>
#include <vector>

#include "matrix/model/arch.hpp"

namespace cudacompat {

enum class Spelling { cmake, pytorch, nvcc };
enum class Shorthand { none, all, all_major, native };
enum class CompressMode { toolkit_default, none, speed, balance, size };

// What one -gencode flag asks for.
struct ArchEntry {
  Arch arch;
  bool cubin = false;
  bool ptx = false;
  Arch source = arch;  // differs for arch=compute_80,code=sm_90
};

inline bool operator==(const ArchEntry& a, const ArchEntry& b) {
  return a.arch == b.arch && a.cubin == b.cubin && a.ptx == b.ptx && a.source == b.source;
}

// The flags that decide which images are compressed, and how.
struct Packing {
  CompressMode mode = CompressMode::toolkit_default;
  bool compress_cubins = false;  // -G, -rdc=true or -Xfatbin -compress-all
};

// An architecture list as the user gave it: in order, with any duplicates.
struct ArchList {
  std::vector<ArchEntry> entries;
  Shorthand shorthand = Shorthand::none;  // adds entries once the toolkit is known
  Spelling spelling = Spelling::cmake;
  Packing packing;
};

// Where a list is set, so that a fix changes it there.
struct ListOrigin {
  enum class Kind {
    user_input,  // -D, TORCH_CUDA_ARCH_LIST in the environment or nvcc flags, by the spelling
    cache,
    variable,  // a set() that overrides -D; `place` is its file and line
    property,  // `place` is the target
    keyword,   // ARCHITECTURES of cudacompat_check()
    flags,     // raw flags; `place` says what they are on
    option,    // the project's own cache variable, named by `place`
    switches,  // one option for each architecture; `place` is the one that is on
    unknown,   // something in the project other than CMake's CUDA language compiles the code
  };
  Kind kind = Kind::user_input;
  std::string place;
  std::string value;                                  // of the option, whose style a fix keeps
  std::vector<std::pair<int, std::string>> switches;  // each with its architecture
  Spelling spelling = Spelling::cmake;  // for built code, which has no list of its own
};

}  // namespace cudacompat
