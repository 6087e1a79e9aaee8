# The package that find_package(CudaCompat) loads. It finds everything relative to itself, so an
# installed prefix can be moved.
if(CMAKE_VERSION VERSION_LESS 3.25)
  set(CudaCompat_FOUND FALSE)
  set(CudaCompat_NOT_FOUND_MESSAGE "CudaCompat needs CMake 3.25 or newer, not ${CMAKE_VERSION}.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.25...4.1)
if(CMAKE_HOST_SYSTEM_NAME MATCHES "^(Linux|Windows)$")
  include("${CMAKE_CURRENT_LIST_DIR}/detail/Package.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/cudacompat_check.cmake")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/CudaCompatSkip.cmake")
endif()
cmake_policy(POP)
