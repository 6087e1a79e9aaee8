__global__ void mesh(int* out) { *out = 1; }
