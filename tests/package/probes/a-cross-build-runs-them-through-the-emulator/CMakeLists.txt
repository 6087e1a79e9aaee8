cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

set(CMAKE_CROSSCOMPILING TRUE)
add_executable(app app.cu)
