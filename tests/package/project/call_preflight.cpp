#include <cstdio>
#include <cudacompat/preflight.hpp>

int main() {
  const auto cuda = cudacompat::preflight();
  std::puts(cuda.message);
  return cuda ? 0 : 1;
}
