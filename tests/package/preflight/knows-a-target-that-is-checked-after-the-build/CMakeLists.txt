cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

find_package(CudaCompat REQUIRED)
add_executable(app call_preflight.cpp scale.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES OFF)
set(condition "$<AND:$<COMPILE_LANGUAGE:CUDA>,$<STREQUAL:$<TARGET_PROPERTY:NAME>,app>>")
target_compile_options(app PRIVATE "$<${condition}:-gencode=arch=compute_90,code=sm_90>")
target_link_libraries(app CudaCompat::preflight)
