# Defines the targets of the libraries that the tool links:
#
#   cudacompat_cli11, cudacompat_json, cudacompat_zstd, cudacompat_lz4   always
#   cudacompat_libarchive, cudacompat_inflate                            both or neither
include("${CMAKE_CURRENT_LIST_DIR}/ProvideLibrary.cmake")

find_package(Threads REQUIRED)

option(CUDACOMPAT_WITH_LIBARCHIVE "Read wheels, tarballs and other packages" ON)
# Off by default: the tool is useful without it, and must configure on a machine with no network.
set(
  CUDACOMPAT_FETCH_LIBARCHIVE
  OFF
  CACHE STRING
  "Download libarchive: ON, OFF or AUTO (if missing)"
)
set_property(CACHE CUDACOMPAT_FETCH_LIBARCHIVE PROPERTY STRINGS OFF AUTO ON)

# Opening packages takes libarchive, and for a wheel ISA-L, which is over twice as fast, or zlib.
function(cudacompat_provide_package_readers)
  string(TOUPPER "${CUDACOMPAT_FETCH_LIBARCHIVE}" fetch)
  if(fetch STREQUAL "AUTO")
    set(places SYSTEM DOWNLOAD)
    set(level WARNING)
  elseif(fetch)
    set(places DOWNLOAD)
    set(level FATAL_ERROR)
  else()
    set(places SYSTEM)
    set(level STATUS)
  endif()

  cudacompat_provide(libarchive ${places})
  if(NOT TARGET cudacompat_libarchive)
    cudacompat_report_missing(${level} "which the tool needs to open packages" libarchive)
    return()
  endif()
  target_compile_definitions(cudacompat_libarchive INTERFACE CUDACOMPAT_HAS_LIBARCHIVE)

  cudacompat_isal_make_command(can_build_isal)
  if(fetch AND can_build_isal)
    cudacompat_provide(isal SYSTEM DOWNLOAD)
  else()
    cudacompat_provide(isal SYSTEM)
  endif()
  add_library(cudacompat_inflate INTERFACE)
  if(TARGET cudacompat_isal)
    target_link_libraries(cudacompat_inflate INTERFACE cudacompat_isal)
    target_compile_definitions(cudacompat_inflate INTERFACE CUDACOMPAT_HAS_ISAL)
  else()
    message(STATUS "CudaCompat: ISA-L is missing, so zlib will inflate wheels, more slowly")
    cudacompat_require(zlib)
    target_link_libraries(cudacompat_inflate INTERFACE cudacompat_zlib)
  endif()
endfunction()

cudacompat_require(cli11 json zstd lz4)
if(CUDACOMPAT_WITH_LIBARCHIVE)
  cudacompat_provide_package_readers()
endif()
