cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

set(CMAKE_CUDA_ARCHITECTURES OFF)
add_executable(app app.cu mesh.cu)
set_property(
  SOURCE app.cu
  PROPERTY COMPILE_OPTIONS -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90
)
set_property(SOURCE mesh.cu PROPERTY COMPILE_OPTIONS -gencode=arch=compute_80,code=sm_80)
