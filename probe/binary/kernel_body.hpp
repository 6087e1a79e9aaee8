// Whether a kernel does anything. One that was compiled out by #if is a few straight instructions
// with no store: it returns, traps, or prints or asserts once.
#pragma once

#include <string_view>
#include <vector>

#include "probe/binary/elf.hpp"

namespace cudacompat {

enum class KernelBody {
  present,  // or it cannot be told
  empty,
  refuses,  // it traps, asserts or prints a fixed text, whatever its arguments
};

struct Kernel {
  std::string_view symbol;
  KernelBody body = KernelBody::present;
};

// Machine code before sm_70 has another encoding, and always counts as present.
std::vector<Kernel> cubin_kernels(const Elf& cubin);
std::vector<Kernel> ptx_kernels(std::string_view text);

}  // namespace cudacompat
