cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

add_executable(app app.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES OFF)
file(WRITE "${CMAKE_BINARY_DIR}/arch.rsp" -arch=sm_90)
target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--options-file=arch.rsp>")
