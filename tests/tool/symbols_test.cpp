// Calls that the driver, the runtime or one of NVIDIA's libraries may lack.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// The flags that link a libcuda with this one function, as the toolkit's stub has them all.
std::string link_to_driver_with(const std::string& function) {
  write("stub.c", "void " + function + "() {}");
  must("gcc -shared -fPIC stub.c -Wl,-soname,libcuda.so.1 -o " + prepare("link/libcuda.so"));
  return " -Llink -lcuda";
}

// The system's own loader confirms that the set-up has the fault.
void confirm_undefined_symbol(const std::string& library, const std::string& search_path = "") {
  must(concat("LD_LIBRARY_PATH=", search_path, " ldd -r ./", library,
              " 2>&1 | grep 'undefined symbol'"));
}

TEST(Symbols, ADriverCallThatIsNewerThanTheDriverFails) {
  write("k.cu", launching_source() +
                    "#include <cuda.h>\n"
                    "extern \"C\" int drop(CUgreenCtx c) { return cuGreenCtxDestroy(c); }\n");
  cuda_library("libext.so", "-arch=sm_80" + link_to_driver_with("cuGreenCtxDestroy"), "12.9");
  confirm_undefined_symbol("libext.so", "$DRIVER");
  tool("check libext.so", scripted("SCRIPTED_GPUS='NVIDIA A100:8.0' SCRIPTED_CUDA=12000"))
      .fails()
      .mentions("cuGreenCtxDestroy");
  tool("check libext.so --gpu A100 --driver 525.105.17").fails().mentions("cuGreenCtxDestroy");
  tool("check libext.so --gpu A100 --driver 570").passes();
}

TEST(Symbols, ADriverCallWithoutLibcudaLinkedIsReported) {
  write("k.cu", launching_source() +
                    "#include <cuda.h>\n"
                    "extern \"C\" void* encoder() { return (void*)cuTensorMapEncodeTiled; }\n");
  nvcc("k.o", "-c -Xcompiler -fPIC -arch=sm_90a k.cu", "12.4");
  nvcc("libext.so", "-shared k.o", "12.4");
  nvcc("libtwin.so", "-shared k.o" + link_to_driver_with("cuTensorMapEncodeTiled"), "12.4");
  confirm_undefined_symbol("libext.so");
  tool("check libext.so --gpu H100 --driver 550")
      .gives_a_verdict()
      .mentions("cuTensorMapEncodeTiled");
  tool("check libtwin.so --gpu H100 --driver 550").passes().never("warning.*cuTensorMap");
}

TEST(Symbols, ARuntimeCallThatIsNewerThanTheDriverIsReported) {
  write("k.cu", launching_source() + R"(
    extern "C" int copy(void** d, void** s, size_t* n, cudaMemcpyAttributes* a, size_t* i, cudaStream_t q) {
      return cudaMemcpyBatchAsync(d, s, n, 1, a, i, 1, i, q);
    })");
  cuda_library("libext.so", "-cudart shared -arch=sm_90", "12.9");
  copy_runtime("12.9", "rt");
  tool("check libext.so --library-path rt --gpu H100 --driver 535")
      .gives_a_verdict()
      .mentions("cudaMemcpyBatchAsync");
  tool("check libext.so --library-path rt --gpu H100 --driver 575")
      .passes()
      .never("cudaMemcpyBatchAsync");
}

TEST(Symbols, AnNvJitLinkThatIsOlderThanCusparseFails) {
  const std::string of_12_4 = "void __nvJitLinkGetErrorLogSize_12_4() {}";
  stand_in("old/libnvJitLink.so.12", "libnvJitLink.so.12", of_12_4);
  stand_in("new/libnvJitLink.so.12", "libnvJitLink.so.12",
           of_12_4 + "void __nvJitLinkGetErrorLogSize_12_9() {}");
  stand_in("sparse/libcusparse.so.12", "libcusparse.so.12",
           "void cusparseCreate() { __nvJitLinkGetErrorLogSize_12_9(); }",
           "new/libnvJitLink.so.12 -Wl,-z,now");
  cuda_library("libext.so",
               "-arch=sm_80 -Lsparse -l:libcusparse.so.12 " + object_calling({"cusparseCreate"}),
               "12.9");
  confirm_undefined_symbol("libext.so", "sparse:old");
  const std::string a100 = "SCRIPTED_GPUS='NVIDIA A100:8.0' SCRIPTED_CUDA=12090 ";
  tool("check libext.so", a100 + "LD_LIBRARY_PATH=$DRIVER:$PWD/sparse:$PWD/old")
      .fails()
      .mentions("nvJitLink");
  tool("check libext.so", a100 + "LD_LIBRARY_PATH=$DRIVER:$PWD/sparse:$PWD/new").passes();
}

}  // namespace
}  // namespace cudacompat::test
