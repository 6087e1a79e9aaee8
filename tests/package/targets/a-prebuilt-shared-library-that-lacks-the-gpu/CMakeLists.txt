cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

add_executable(app call_scale.cpp mesh.cu)
target_link_libraries(app "${CMAKE_SOURCE_DIR}/libold.so")
