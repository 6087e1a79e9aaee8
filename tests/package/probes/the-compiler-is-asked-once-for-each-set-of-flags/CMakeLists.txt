cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

foreach(number RANGE 19)
  add_library(part${number} mesh.cu)
endforeach()
set_property(TARGET part3 part4 PROPERTY CUDA_ARCHITECTURES 80)
