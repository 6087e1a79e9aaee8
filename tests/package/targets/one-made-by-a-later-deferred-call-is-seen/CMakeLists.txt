cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(CudaCompat REQUIRED)
cudacompat_check()

cmake_language(DEFER CALL cmake_language DEFER CALL add_executable late app.cu)
