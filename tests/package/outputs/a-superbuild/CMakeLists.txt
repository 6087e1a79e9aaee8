cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES NONE)

include(ExternalProject)
ExternalProject_Add(
  inner
  SOURCE_DIR "${CMAKE_SOURCE_DIR}/inner"
  INSTALL_COMMAND ""
  CMAKE_ARGS -DCMAKE_CUDA_ARCHITECTURES=90
)
