cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check(GPUS H100 DRIVER 550)

add_executable(app app.cu)
