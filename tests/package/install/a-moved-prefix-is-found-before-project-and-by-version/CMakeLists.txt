cmake_minimum_required(VERSION 3.25)
find_package(CudaCompat ${WANTED} REQUIRED)
project(consumer LANGUAGES CXX CUDA)
cudacompat_check()

add_executable(app app.cu)
