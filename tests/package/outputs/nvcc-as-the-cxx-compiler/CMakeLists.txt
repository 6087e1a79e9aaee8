cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

add_executable(app call_scale.cpp scale.cpp)
target_compile_options(app PRIVATE -arch=sm_90)
