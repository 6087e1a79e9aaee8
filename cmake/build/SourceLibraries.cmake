# Builds a library from its sources. Each cudacompat_build_<name>(source) defines the static or
# header-only target cudacompat_<name>, which is built only if something links it.

function(_cudacompat_wrap name include_dir)
  add_library(cudacompat_${name} INTERFACE)
  target_include_directories(cudacompat_${name} SYSTEM INTERFACE "${include_dir}")
  target_link_libraries(cudacompat_${name} INTERFACE ${ARGN})
endfunction()

# The further arguments are globs of the files in `folder` to compile.
function(_cudacompat_compile name folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  add_library(cudacompat_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(cudacompat_${name} SYSTEM PUBLIC "${folder}")
  target_compile_options(cudacompat_${name} PRIVATE -w)
endfunction()

# Adds a library's own CMake project. The further arguments are its options to turn off.
function(_cudacompat_add_project name source)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
  foreach(option IN LISTS ARGN ITEMS BUILD_SHARED_LIBS BUILD_TESTING)
    set(${option} OFF)
  endforeach()
  string(APPEND CMAKE_C_FLAGS " -w")
  message(STATUS "CudaCompat: configuring ${name}")
  set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
  add_subdirectory("${source}" "${PROJECT_BINARY_DIR}/libraries/${name}" EXCLUDE_FROM_ALL)
endfunction()

function(cudacompat_build_cli11 source)
  _cudacompat_wrap(cli11 "${source}/include")
endfunction()

function(cudacompat_build_json source)
  _cudacompat_wrap(json "${source}/include")
endfunction()

function(cudacompat_build_zstd source)
  _cudacompat_compile(zstd "${source}/lib" common/*.c decompress/*.c)
  target_compile_definitions(cudacompat_zstd PRIVATE ZSTD_DISABLE_ASM)
endfunction()

function(cudacompat_build_lz4 source)
  _cudacompat_compile(lz4 "${source}/lib" lz4.c)
endfunction()

function(cudacompat_build_zlib source)
  _cudacompat_compile(zlib "${source}" adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
endfunction()

function(cudacompat_build_bzip2 source)
  _cudacompat_compile(bzip2 "${source}" blocksort.c bzlib.c *compress.c *table.c huffman.c)
endfunction()

function(cudacompat_build_xz source)
  _cudacompat_add_project(xz "${source}" CREATE_XZ_SYMLINKS CREATE_LZMA_SYMLINKS ENABLE_NLS XZ_NLS XZ_DOC)
  _cudacompat_wrap(xz "${source}/src/liblzma/api" liblzma)
endfunction()

# Needs the targets of zlib, bzip2, xz and zstd. Without one it would run a program of that name.
function(cudacompat_build_libarchive source)
  # Its own search cannot see a library that is yet to be built, so that is off and we tell it.
  set(off "ZLIB;BZip2;LZMA;ZSTD;ACL;CAT;CNG;CPIO;EXPAT;INSTALL;LIBB2;LIBXML2;LZ4;OPENSSL")
  list(
    APPEND off
    PCREPOSIX
    PCRE2POSIX
    TAR
    TEST
    UNZIP
    WERROR
    XATTR
  )
  list(TRANSFORM off PREPEND ENABLE_)
  _cudacompat_add_project(libarchive "${source}" ${off})
  set(present "ZLIB_H;LIBZ;BZLIB_H;LIBBZ2;LZMA_H;LIBLZMA;ZSTD_H;LIBZSTD")
  list(TRANSFORM present REPLACE ".+" "HAVE_\\0=1")
  target_compile_definitions(archive_static PRIVATE ${present})
  set(decompressors cudacompat_zlib cudacompat_bzip2 cudacompat_xz cudacompat_zstd)
  set_property(TARGET archive_static APPEND PROPERTY LINK_LIBRARIES ${decompressors})
  _cudacompat_wrap(libarchive "${source}/libarchive" archive_static ${decompressors})
  target_compile_definitions(cudacompat_libarchive INTERFACE LIBARCHIVE_STATIC)
endfunction()

# Sets `out` to the make command for ISA-L's assembly code, or to nothing if it cannot be built
# here. Its plain C is no faster than zlib.
function(cudacompat_isal_make_command out)
  set(${out} "" PARENT_SCOPE)
  find_program(make NAMES gmake make NO_CACHE)
  find_program(nasm nasm NO_CACHE)
  if(NOT make OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    return()
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND nasm)
    set(processor host_cpu=x86_64 arch= "AS='${nasm}'")
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(processor host_cpu=aarch64 arch=aarch64)
  else()
    return()
  endif()
  set(tools "CC='${CMAKE_C_COMPILER}' -w -fPIE" "AR='${CMAKE_AR}'")
  set(
    ${out}
    "${make}"
    -f
    Makefile.unx
    ${processor}
    ${tools}
    PARENT_SCOPE
  )
endfunction()

function(cudacompat_build_isal source)
  cudacompat_isal_make_command(make)
  if(NOT make)
    message(FATAL_ERROR "CudaCompat: ISA-L builds on Linux with make, and on x86-64 needs nasm.")
  endif()
  # Its makefile writes beside the sources.
  string(SHA1 origin "${source}")
  set(copy "${PROJECT_BINARY_DIR}/libraries/isal-${origin}")
  file(COPY "${source}/" DESTINATION "${copy}" NO_SOURCE_PERMISSIONS)
  file(COPY "${source}/include/" DESTINATION "${copy}/installed/isa-l" NO_SOURCE_PERMISSIONS)
  add_custom_target(
    cudacompat_make_isal
    COMMAND ${make} --silent units=igzip have_threads=n lib
    BYPRODUCTS "${copy}/bin/isa-l.a"
    WORKING_DIRECTORY "${copy}"
    VERBATIM
  )
  _cudacompat_wrap(isal "${copy}/installed" "${copy}/bin/isa-l.a")
  add_dependencies(cudacompat_isal cudacompat_make_isal)
  # Not all of its assembly files say that they need no executable stack.
  target_link_options(cudacompat_isal INTERFACE LINKER:-z,noexecstack)
endfunction()
