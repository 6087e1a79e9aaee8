/* The least that any program pays to start CUDA. Exits 0 if it starts. */
#include <dlfcn.h>
#include <stddef.h>

int main(void) {
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  int (*start)(unsigned) = driver != NULL ? (int (*)(unsigned))dlsym(driver, "cuInit") : NULL;
  return start == NULL || start(0) != 0;
}
