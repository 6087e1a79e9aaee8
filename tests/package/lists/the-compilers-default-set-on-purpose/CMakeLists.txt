cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

set(CMAKE_CUDA_ARCHITECTURES 75)
add_executable(app app.cu)
