# zstd and lz4 open compressed device code; libarchive opens packages. Static copies are preferred:
# the linker then takes only the decoders that we call, and the tool needs none of them to run.
include(FetchContent)

# Sets `variable` to the static copy of a library, else the shared one.
function(cudacompat_find_compression_library variable name)
  find_library(${variable} NAMES lib${name}.a ${name}_static ${name})
  mark_as_advanced(${variable})
endfunction()

# Defines cudacompat_<name>: the system's copy, else `sources` of a pinned release.
function(cudacompat_decompressor name url sha256)
  cudacompat_find_compression_library(CUDACOMPAT_${name}_LIBRARY ${name})
  find_path(CUDACOMPAT_${name}_INCLUDE_DIR ${name}.h)
  string(TOUPPER ${name} upper)
  if(
    CUDACOMPAT_${name}_LIBRARY
    AND CUDACOMPAT_${name}_INCLUDE_DIR
    AND NOT FETCHCONTENT_SOURCE_DIR_${upper}
  )
    add_library(cudacompat_${name} INTERFACE)
    target_link_libraries(cudacompat_${name} INTERFACE "${CUDACOMPAT_${name}_LIBRARY}")
    target_include_directories(
      cudacompat_${name}
      SYSTEM
      INTERFACE "${CUDACOMPAT_${name}_INCLUDE_DIR}"
    )
    return()
  endif()
  FetchContent_Declare(${name} URL "${url}" URL_HASH SHA256=${sha256} SOURCE_SUBDIR sources-only)
  FetchContent_MakeAvailable(${name})
  list(TRANSFORM ARGN PREPEND "${${name}_SOURCE_DIR}/lib/" OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  add_library(cudacompat_${name} STATIC ${sources})
  target_compile_definitions(cudacompat_${name} PRIVATE ZSTD_DISABLE_ASM)
  target_include_directories(cudacompat_${name} SYSTEM PUBLIC "${${name}_SOURCE_DIR}/lib")
endfunction()

cudacompat_decompressor(
  zstd
  https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3
  common/*.c
  decompress/*.c
)
cudacompat_decompressor(
  lz4
  https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz
  537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b
  lz4.c
)

# Defines cudacompat_libarchive as the system's copy.
function(cudacompat_system_libarchive library include_dir)
  add_library(cudacompat_libarchive INTERFACE)
  target_include_directories(cudacompat_libarchive SYSTEM INTERFACE "${include_dir}")
  target_link_libraries(cudacompat_libarchive INTERFACE "${library}")
  if(NOT library MATCHES "(\\.a|_static\\.lib)$")
    return()
  endif()
  target_compile_definitions(cudacompat_libarchive INTERFACE LIBARCHIVE_STATIC)
  # What its zip reader and our filters call. A distribution builds it with one of the last two.
  foreach(
    name
    IN
    ITEMS z lzma bz2 zstd nettle crypto
  )
    cudacompat_find_compression_library(CUDACOMPAT_${name}_LIBRARY ${name})
    if(CUDACOMPAT_${name}_LIBRARY)
      target_link_libraries(cudacompat_libarchive INTERFACE "${CUDACOMPAT_${name}_LIBRARY}")
    endif()
  endforeach()
endfunction()

# Defines cudacompat_libarchive as a pinned release, built on the system's decompressors.
function(cudacompat_fetch_libarchive)
  # Without one of these it would run a program of that name instead.
  find_library(ZLIB_LIBRARY NAMES libz.a z zlib REQUIRED)
  find_library(LIBLZMA_LIBRARY NAMES liblzma.a lzma REQUIRED)
  find_library(BZIP2_LIBRARIES NAMES libbz2.a bz2 REQUIRED)
  find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(BUILD_SHARED_LIBS OFF)
  set(unused "ACL;CAT;CNG;CPIO;EXPAT;INSTALL;LIBB2;LIBXML2;LZ4;OPENSSL;TAR;TEST;UNZIP;WERROR;XATTR")
  foreach(part IN LISTS unused)
    set(ENABLE_${part} OFF CACHE INTERNAL "")
  endforeach()
  FetchContent_Declare(
    libarchive
    URL https://github.com/libarchive/libarchive/releases/download/v3.8.1/libarchive-3.8.1.tar.xz
    URL_HASH SHA256=19f917d42d530f98815ac824d90c7eaf648e9d9a50e4f309c812457ffa5496b5
    SOURCE_SUBDIR added-below
  )
  FetchContent_MakeAvailable(libarchive)
  add_subdirectory("${libarchive_SOURCE_DIR}" "${libarchive_BINARY_DIR}" EXCLUDE_FROM_ALL)
  add_library(cudacompat_libarchive INTERFACE)
  target_link_libraries(cudacompat_libarchive INTERFACE archive_static)
  target_compile_definitions(cudacompat_libarchive INTERFACE LIBARCHIVE_STATIC)
  target_include_directories(
    cudacompat_libarchive
    SYSTEM
    INTERFACE "${libarchive_SOURCE_DIR}/libarchive"
  )
endfunction()

# Off by default: the tool is useful without it, and must configure on a machine with no network.
option(CUDACOMPAT_FETCH_LIBARCHIVE "Download libarchive instead of using the system's" OFF)

if(CUDACOMPAT_WITH_LIBARCHIVE AND CUDACOMPAT_FETCH_LIBARCHIVE)
  cudacompat_fetch_libarchive()
elseif(CUDACOMPAT_WITH_LIBARCHIVE)
  cudacompat_find_compression_library(CUDACOMPAT_archive_LIBRARY archive)
  find_path(CUDACOMPAT_archive_INCLUDE_DIR archive.h)
  if(CUDACOMPAT_archive_LIBRARY AND CUDACOMPAT_archive_INCLUDE_DIR)
    cudacompat_system_libarchive("${CUDACOMPAT_archive_LIBRARY}" "${CUDACOMPAT_archive_INCLUDE_DIR}")
  else()
    message(
      STATUS
      "CudaCompat: libarchive was not found and is left out, so packages must be unpacked first. "
      "To read them directly, install libarchive-dev or set CUDACOMPAT_FETCH_LIBARCHIVE=ON."
    )
  endif()
endif()

# cudacompat_inflate: ISA-L, which inflates a wheel over twice as fast, else the zlib that libarchive
# needs anyway.
if(TARGET cudacompat_libarchive)
  add_library(cudacompat_inflate INTERFACE)
  cudacompat_find_compression_library(CUDACOMPAT_isal_LIBRARY isal)
  find_path(CUDACOMPAT_isal_INCLUDE_DIR isa-l/igzip_lib.h)
  if(CUDACOMPAT_isal_LIBRARY AND CUDACOMPAT_isal_INCLUDE_DIR)
    target_link_libraries(cudacompat_inflate INTERFACE "${CUDACOMPAT_isal_LIBRARY}")
    target_include_directories(cudacompat_inflate SYSTEM INTERFACE "${CUDACOMPAT_isal_INCLUDE_DIR}")
    target_compile_definitions(cudacompat_inflate INTERFACE CUDACOMPAT_HAS_ISAL)
  else()
    cudacompat_find_compression_library(CUDACOMPAT_z_LIBRARY z)
    target_link_libraries(cudacompat_inflate INTERFACE "${CUDACOMPAT_z_LIBRARY}")
  endif()
endif()
