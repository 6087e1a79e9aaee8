cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check(${KEYWORDS})
foreach(arch IN LISTS EACH)
  add_library(scale_sm${arch} OBJECT scale.cu)
  set_target_properties(
    scale_sm${arch}
    PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES ${arch}-virtual
  )
endforeach()
