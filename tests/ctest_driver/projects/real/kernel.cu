__global__ void touch(int* out) { *out = 1; }
