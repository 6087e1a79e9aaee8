cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

add_library(mesh mesh.cu)
add_executable(host main.cpp)
target_link_libraries(host mesh "${OTHER_TOOLKIT}/lib/libcudart_static.a")
