/* What the scripted compiler makes of kernels/runtime_probe.cu under -m32. Like an old runtime, it
   reports driver version 0 and error 35 when it finds no driver. */
#include <dlfcn.h>
#include <stdio.h>

#include "probe_kernel.h"

#define CALL(name) ((int (*)())dlsym(driver, name))

static void launch(void* driver) {
  static char fatbin[1 << 20];
  void *context, *module, *kernel;
  unsigned long long out = 0;
  unsigned seed = CUDACOMPAT_PROBE_SEED;
  unsigned result[2] = {0, 0};
  void* arguments[] = {&out, &seed};
  int error = fread(fatbin, 1, sizeof fatbin, fopen(FATBIN, "rb")) == 0;
  if (!error) error = CALL("cuCtxCreate_v2")(&context, 0, 0);
  if (!error) error = CALL("cuModuleLoadData")(&module, fatbin);
  if (!error) error = CALL("cuModuleGetFunction")(&kernel, module, CUDACOMPAT_PROBE_NAME);
  if (!error) error = CALL("cuMemAlloc_v2")(&out, sizeof result);
  if (!error) error = CALL("cuLaunchKernel")(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
  if (!error) error = CALL("cuMemcpyDtoH_v2")(result, (size_t)out, sizeof result);
  printf("launch 0 %d %u %d\n", error, result[0], result[1] == CUDACOMPAT_PROBE_RESULT(seed));
}

int main(void) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  int version = 0;
  if (driver) CALL("cuDriverGetVersion")(&version);
  printf("driver %d\nstart %d\n", version, driver ? CALL("cuInit")(0) : 35);
  if (driver) launch(driver);
  printf("done\n");
  return 0;
}
