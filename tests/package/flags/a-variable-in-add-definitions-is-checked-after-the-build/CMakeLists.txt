cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

set(ARCH_FLAGS -gencode=arch=compute_90,code=sm_90)
# gersemi: off
ADD_DEFINITIONS(-DFAST ${ARCH_FLAGS})
# gersemi: on
add_subdirectory(gpu)
