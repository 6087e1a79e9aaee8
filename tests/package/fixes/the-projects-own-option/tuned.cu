#ifdef LOWEST
static_assert(LOWEST > 0, "an architecture is a number");
#endif

__global__ void tuned(int* out) { *out = 1; }
