// Only preprocessed. Names the host compiler and the C library, then lets
// the toolkit's own header judge the compiler.
// clang-format off
#if defined(_M_IX86)
cudacompat_host msvc_x86 _MSC_VER
#elif defined(__clang__)
cudacompat_host clang __clang_major__
#elif defined(_MSC_VER)
cudacompat_host msvc _MSC_VER
#elif defined(__GNUC__)
cudacompat_host gcc __GNUC__
#endif

#ifdef __linux__
#include <features.h>
cudacompat_libc __GLIBC__ __GLIBC_MINOR__
#endif

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#if __CUDACC_VER_MAJOR__ >= 9
#include <crt/host_config.h>
#else
#include <host_config.h>
#endif
