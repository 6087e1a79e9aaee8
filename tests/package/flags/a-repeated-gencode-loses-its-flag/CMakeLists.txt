cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check(${KEYWORDS})
set(CMAKE_CUDA_ARCHITECTURES OFF)
add_executable(app app.cu)
target_compile_options(
  app
  PRIVATE -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
)
