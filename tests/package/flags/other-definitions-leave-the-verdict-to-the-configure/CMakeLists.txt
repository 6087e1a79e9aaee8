cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

# add_definitions(-gencode=arch=compute_90,code=sm_90)
add_definitions(-DARCH=sm_90 ${PNG_DEFINITIONS})
add_executable(app app.cu)
