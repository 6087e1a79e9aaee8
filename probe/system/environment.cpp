#include "probe/system/environment.hpp"

#include <initializer_list>

namespace cudacompat {
namespace {

// The first of the names that is set decides, also when it is set to 0.
std::string switched_on_by(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto value = environment_variable(name)) return *value == "1" ? name : "";
  }
  return "";
}

}  // namespace

JitSettings jit_settings_from_environment() {
  return {switched_on_by({"CUDA_FORCE_PTX_JIT", "CUDA_FORCE_JIT"}),
          switched_on_by({"CUDA_DISABLE_PTX_JIT", "CUDA_DISABLE_JIT"})};
}

std::string this_processor() {
#if defined(__aarch64__) || defined(_M_ARM64)
  return "aarch64";
#elif defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)
  return "x86_64";  // CUDA has no 32-bit machines, only 32-bit programs
#else
  return "";
#endif
}

bool processor_has_level([[maybe_unused]] const std::string& level) {
#if defined(__x86_64__) && defined(__linux__)
  if (level == "x86-64-v2") return __builtin_cpu_supports("sse4.2") != 0;
  if (level == "x86-64-v3") return __builtin_cpu_supports("avx2") != 0;
  if (level == "x86-64-v4") return __builtin_cpu_supports("avx512vl") != 0;
#endif
  return false;
}

}  // namespace cudacompat
