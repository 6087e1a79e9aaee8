cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

set(CMAKE_CXX_STANDARD 20)
find_package(CudaCompat REQUIRED)
add_library(scale STATIC scale.cu usable.cpp)
target_link_libraries(scale PRIVATE CudaCompat::preflight)
install(TARGETS scale EXPORT demo)
install(EXPORT demo FILE demoConfig.cmake NAMESPACE demo:: DESTINATION lib/cmake/demo)
