cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)
add_custom_command(
  OUTPUT scale.o
  COMMAND "${CMAKE_CUDA_COMPILER}" -c -arch=sm_${ARCH} "${CMAKE_SOURCE_DIR}/scale.cu" -o scale.o
)
add_executable(app call_scale.cpp scale.o)
target_link_libraries(app CUDA::cudart_static)
