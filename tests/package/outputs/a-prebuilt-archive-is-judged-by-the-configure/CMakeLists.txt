cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

add_library(vendor STATIC IMPORTED)
set_target_properties(vendor PROPERTIES IMPORTED_LOCATION "${CMAKE_SOURCE_DIR}/libvendor.a")
add_executable(app call_scale.cpp mesh.cu)
target_link_libraries(app vendor)
