cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

add_executable(app app.cu)
add_library(mesh mesh.cu)
set_target_properties(app mesh PROPERTIES CUDA_ARCHITECTURES 80-real)
