#include <cudacompat/preflight.hpp>

bool usable() { return static_cast<bool>(cudacompat::preflight()); }
