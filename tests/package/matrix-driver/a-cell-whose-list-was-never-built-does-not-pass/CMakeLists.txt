cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES 90)
find_package(CudaCompat REQUIRED)
cudacompat_check()

add_executable(app app.cu)
