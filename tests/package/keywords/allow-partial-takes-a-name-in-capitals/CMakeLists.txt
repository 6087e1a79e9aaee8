cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check(ALLOW_PARTIAL GEMM)

add_executable(app app.cu)
add_library(GEMM solver.cu)
set_property(TARGET GEMM PROPERTY CUDA_ARCHITECTURES 100a-real)
