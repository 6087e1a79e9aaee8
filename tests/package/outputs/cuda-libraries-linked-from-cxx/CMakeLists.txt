cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(CUDAToolkit REQUIRED)
add_executable(app call_runtime.cpp)
target_link_libraries(app CUDA::cudart)
