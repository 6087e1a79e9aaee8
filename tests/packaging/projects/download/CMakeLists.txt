cmake_minimum_required(VERSION 3.25)
project(download NONE)

include(../../../../cmake/build/Download.cmake)
set(library.sample.URL https://example.invalid/releases/sample-1.0.tar.gz)
set(library.sample.SHA256 ${SHA256})
cudacompat_download(folder sample)

if(NOT folder)
  get_property(failure GLOBAL PROPERTY CUDACOMPAT_DOWNLOAD_FAILURE)
  message(FATAL_ERROR " ${failure}")
endif()
file(READ "${folder}/sample.h" header)
message(STATUS "header: ${header}")
