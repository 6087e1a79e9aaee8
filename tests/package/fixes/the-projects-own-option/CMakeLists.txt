cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

set(DEMO_GPU_ARCHS 90 CACHE STRING "GPU architectures")
set(CMAKE_CUDA_ARCHITECTURES ${DEMO_GPU_ARCHS})
enable_language(CUDA)

# An entry such as 80-real would not compile.
list(GET CMAKE_CUDA_ARCHITECTURES 0 lowest)
add_library(tuned tuned.cu)
target_compile_definitions(tuned PRIVATE LOWEST=${lowest})
