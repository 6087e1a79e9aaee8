// Launches the probe kernel on every GPU through the CUDA runtime, as the project's programs would.
// With any argument it only starts the runtime. It prints facts and leaves the verdict to the tool.
#if defined(CUDACOMPAT_WITHOUT_HEADERS) && defined(__CUDA_ARCH__)
#include "probe_kernel.cu"
#else
// Only the host's pass reads the headers, which the command line has kept from the others.
#ifdef CUDACOMPAT_WITHOUT_HEADERS
#undef CUDACOMPAT_WITHOUT_HEADERS
#undef __CUDA_RUNTIME_H__
#endif
#include <cuda_runtime.h>
#include <stdio.h>

#include "probe_kernel.cu"

static cudaError_t run_kernel(int device, unsigned* result) {
  unsigned* out = 0;
  cudaError_t error = cudaSetDevice(device);
  if (error == cudaSuccess) error = cudaMalloc((void**)&out, 2 * sizeof *out);
  if (error != cudaSuccess) return error;
  cudacompat_probe<<<1, 1>>>(out, CUDACOMPAT_PROBE_SEED);
  error = cudaGetLastError();
  if (error != cudaSuccess) return error;
  return cudaMemcpy(result, out, 2 * sizeof *out, cudaMemcpyDeviceToHost);
}

static void print_launch(int device) {
  unsigned result[2] = {0, 0};
  const cudaError_t error = run_kernel(device, result);
  printf("launch %d %d %u %d\n", device, (int)error, result[0],
         result[1] == CUDACOMPAT_PROBE_RESULT(CUDACOMPAT_PROBE_SEED));
  cudaGetLastError();  // clears it for the next GPU
}

static void print_gpu(int device) {
  cudaDeviceProp gpu;
  if (cudaGetDeviceProperties(&gpu, device) != cudaSuccess) return;
  printf("gpu %d %s\n", gpu.major * 10 + gpu.minor, gpu.name);
}

int main(int argument_count, char**) {
  setvbuf(stdout, 0, _IONBF, 0);  // a driver can end the process at any call
  int driver = 0;
  int count = 0;
  cudaDriverGetVersion(&driver);
  printf("driver %d\n", driver);
  printf("start %d\n", (int)cudaGetDeviceCount(&count));
  for (int device = 0; device < count; ++device) {
    print_gpu(device);
    if (argument_count == 1) print_launch(device);
  }
  printf("done\n");
  return 0;
}
#endif
