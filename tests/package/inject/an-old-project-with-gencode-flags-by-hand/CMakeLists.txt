cmake_minimum_required(VERSION 3.12)
project(old LANGUAGES CXX CUDA)

set(CMAKE_CUDA_FLAGS "-gencode=arch=compute_90,code=\\\"sm_90,compute_90\\\"")
add_executable(app app.cu)
