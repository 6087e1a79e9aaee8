// As much of the CUDA runtime as kernels/runtime_probe.cu calls, on top of the scripted driver. The
// real runtime needs a real driver's private interfaces.
#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace {

struct FatbinWrapper {
  int magic;
  int version;
  const void* container;
};

const void* container = nullptr;
const char* kernel_name = nullptr;
cudaError_t last_error = cudaSuccess;

template <typename... Arguments>
cudaError_t driver(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  void* const call = library != nullptr ? dlsym(library, name) : nullptr;
  if (call == nullptr) return cudaErrorInsufficientDriver;
  return static_cast<cudaError_t>(reinterpret_cast<int (*)(Arguments...)>(call)(arguments...));
}

cudaError_t launch(void** arguments) {
  void* module = nullptr;
  void* kernel = nullptr;
  void* const none = nullptr;
  cudaError_t error = driver("cuModuleLoadData", &module, container);
  if (error == cudaSuccess) error = driver("cuModuleGetFunction", &kernel, module, kernel_name);
  if (error == cudaSuccess)
    error = driver("cuLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, none, arguments, none);
  return last_error = error;
}

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
  if (container == nullptr) container = static_cast<FatbinWrapper*>(wrapper)->container;
  return const_cast<void**>(&container);
}
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
char __cudaInitModule(void**) { return 1; }
void __cudaRegisterFunction(void**, const char*, char* name) { kernel_name = name; }
unsigned __cudaPushCallConfiguration() { return 0; }
cudaError_t __cudaPopCallConfiguration() { return cudaSuccess; }
cudaError_t __cudaGetKernel() { return cudaSuccess; }
cudaError_t __cudaLaunchKernel(void*, dim3, dim3, void** arguments) { return launch(arguments); }

cudaError_t cudaLaunchKernel(const void*, dim3, dim3, void** arguments, size_t, cudaStream_t) {
  return launch(arguments);
}

cudaError_t cudaDriverGetVersion(int* version) {
  driver("cuDriverGetVersion", version);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  int version = 0;
  cudaDriverGetVersion(&version);
  if (version / 1000 < CUDART_VERSION / 1000) return cudaErrorInsufficientDriver;
  const cudaError_t error = driver("cuInit", 0);
  return error != cudaSuccess ? error : driver("cuDeviceGetCount", count);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* gpu, int device) {
  driver("cuDeviceGetAttribute", &gpu->major, cudaDevAttrComputeCapabilityMajor, device);
  driver("cuDeviceGetAttribute", &gpu->minor, cudaDevAttrComputeCapabilityMinor, device);
  return driver("cuDeviceGetName", &gpu->name[0], static_cast<int>(sizeof gpu->name), device);
}

cudaError_t cudaSetDevice(int device) {
  void* context = nullptr;
  return driver("cuCtxCreate_v2", &context, 0, device);
}

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return driver("cuMemAlloc_v2", pointer, size);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind) {
  return driver("cuMemcpyDtoH_v2", to, from, size);
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = last_error;
  last_error = cudaSuccess;
  return error;
}
}
