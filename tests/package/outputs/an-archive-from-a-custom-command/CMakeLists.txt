cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
set(archive "${CMAKE_BINARY_DIR}/libscale.a")
add_custom_target(
  scale
  COMMAND "${CMAKE_CUDA_COMPILER}" -lib -arch=sm_90 "${CMAKE_SOURCE_DIR}/scale.cu" -o "${archive}"
  BYPRODUCTS "${archive}"
)
find_package(CUDAToolkit REQUIRED)
add_executable(app call_scale.cpp)
target_link_libraries(app "${archive}" CUDA::cudart_static)
