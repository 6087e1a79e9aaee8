cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check(RESULT_VARIABLE result)

message(STATUS "The result is ${result}.")
