cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

add_executable(app app.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES OFF)
target_compile_options(
  app
  PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-arch=sm_80;-arch=sm_100;-arch=sm_80>"
)
