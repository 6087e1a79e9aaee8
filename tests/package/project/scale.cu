__global__ void scale(float* values) { values[threadIdx.x] *= 2; }

void launch_scale(float* values) { scale<<<1, 32>>>(values); }
