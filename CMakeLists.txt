cmake_minimum_required(VERSION 3.25...4.1)

if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/build/Subproject.cmake)
  return()
endif()

# pyproject.toml and the conda recipe read the version from here.
project(
  CudaCompat
  VERSION 0.2.0
  DESCRIPTION "Tells whether a CUDA build will run on a machine, and the cheapest fix if not"
  LANGUAGES C CXX
)

option(CUDACOMPAT_BUILD_TESTS "Build the test suite and benchmarks" OFF)
option(CUDACOMPAT_PREFER_STATIC "Link the static copy of a library where there is one" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Windows)$")
  include(cmake/build/CompilerSettings.cmake)
  include(cmake/build/Dependencies.cmake)
  add_subdirectory(matrix)
  add_subdirectory(probe)
else()
  message(
    STATUS
    "CudaCompat: there is no tool for ${CMAKE_SYSTEM_NAME}; the package will skip its checks"
  )
endif()

include(cmake/build/Install.cmake)
include(cmake/build/Packaging.cmake)

if(CUDACOMPAT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
