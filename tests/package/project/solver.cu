__global__ void solver(int* out) { *out = 1; }
