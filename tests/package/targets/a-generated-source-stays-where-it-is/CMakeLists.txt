cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

configure_file(app.cu made.cu COPYONLY)
add_executable(app made.cu)
