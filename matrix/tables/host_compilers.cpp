#include "matrix/tables/host_compilers.hpp"

#include <array>
#include <cstddef>

namespace cudacompat {
namespace {

struct HostLimits {
  Version toolkit;
  std::array<int, 3> newest;  // in the order of HostFamily
};

// A row for each toolkit that raised a limit.
constexpr HostLimits host_limits[] = {
    {{8, 0}, {5, 3, 1900}},    {{9, 0}, {6, 3, 1900}},    {{9, 2}, {7, 5, 1900}},
    {{10, 0}, {7, 6, 1919}},   {{10, 1}, {8, 7, 1929}},   {{11, 0}, {9, 9, 1929}},
    {{11, 1}, {10, 10, 1929}}, {{11, 2}, {10, 11, 1929}}, {{11, 5}, {11, 12, 1929}},
    {{11, 7}, {11, 13, 1939}}, {{11, 8}, {11, 14, 1939}}, {{12, 0}, {12, 14, 1939}},
    {{12, 1}, {12, 15, 1939}}, {{12, 2}, {12, 16, 1939}}, {{12, 4}, {13, 17, 1949}},
    {{12, 6}, {13, 18, 1949}}, {{12, 8}, {14, 19, 1949}}, {{13, 0}, {15, 20, 1949}},
    {{13, 1}, {15, 21, 1949}}, {{13, 2}, {15, 21, 1959}}, {{13, 4}, {16, 22, 1959}},
};

}  // namespace

std::optional<Version> first_toolkit_accepting(HostCompiler compiler) {
  for (const HostLimits& limits : host_limits) {
    if (limits.newest[static_cast<std::size_t>(compiler.family)] >= compiler.version) {
      return limits.toolkit;
    }
  }
  return std::nullopt;
}

}  // namespace cudacompat
