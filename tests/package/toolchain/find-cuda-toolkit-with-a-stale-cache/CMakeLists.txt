cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

find_package(CUDAToolkit REQUIRED)
add_executable(app app.cu)
target_link_libraries(app CUDA::cudart)
