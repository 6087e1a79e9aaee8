# Under add_subdirectory() or FetchContent, the tool is needed during this very configure and must
# run on this machine. So it is built and installed on the side, and loaded as a package: none of
# its targets, options or flags reach the project.

# Changes whenever the package would: with its files, or an option that decides what it holds.
function(_cudacompat_fingerprint out source)
  file(
    GLOB_RECURSE files
    "${source}/cmake/*"
    "${source}/kernels/*"
    "${source}/matrix/*"
    "${source}/probe/*"
  )
  set(
    sums
    "${CUDACOMPAT_WITH_LIBARCHIVE},${CUDACOMPAT_FETCH_LIBARCHIVE},${CUDACOMPAT_PREFER_STATIC}"
  )
  foreach(file IN LISTS files ITEMS "${source}/CMakeLists.txt")
    file(SHA1 "${file}" sum)
    string(APPEND sums ${sum})
  endforeach()
  string(SHA1 ${out} "${sums}")
  return(PROPAGATE ${out})
endfunction()

# Writes the project's settings that say where libraries come from, as a script for `cmake -C`.
function(_cudacompat_write_settings file)
  get_cmake_property(names VARIABLES)
  list(REMOVE_DUPLICATES names)
  set(wanted "FETCHCONTENT_.+|CUDACOMPAT_(DOWNLOAD_.+|.+_LIBARCHIVE|PREFER_STATIC)")
  # In a cross build these paths lead to the libraries of another machine.
  if(NOT CMAKE_CROSSCOMPILING)
    string(APPEND wanted "|CMAKE_(PREFIX|INCLUDE|LIBRARY|IGNORE|IGNORE_PREFIX)_PATH")
  endif()
  list(FILTER names INCLUDE REGEX "^(${wanted})$")
  set(script "")
  foreach(name IN LISTS names)
    set(values "")
    foreach(value IN LISTS ${name})
      if(name MATCHES "_PATH$|_DIR(_|$)" AND NOT value STREQUAL "")
        cmake_path(ABSOLUTE_PATH value BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
      endif()
      list(APPEND values "${value}")
    endforeach()
    string(REGEX REPLACE "[\\\"$]" "\\\\\\0" values "${values}")
    string(APPEND script "set([[${name}]] \"${values}\" CACHE STRING \"\")\n")
  endforeach()
  file(WRITE "${file}" "${script}")
endfunction()

# Runs CMake with these arguments, and keeps its output in `log`.
function(_cudacompat_run_for_host log)
  # The configure's standard error announces downloads and names missing packages, so it is shown.
  set(errors "")
  if(NOT "-S" IN_LIST ARGN)
    set(errors ERROR_FILE "${log}")
  endif()
  # These variables describe the project's target, which may be another machine.
  set(unset --unset=DESTDIR --unset=CMAKE_TOOLCHAIN_FILE --unset=MAKEFLAGS)
  if(CMAKE_CROSSCOMPILING)
    foreach(
      name
      IN
      ITEMS CC CXX CFLAGS CXXFLAGS LDFLAGS PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR
    )
      list(APPEND unset --unset=${name})
    endforeach()
  endif()
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env ${unset} "${CMAKE_COMMAND}" ${ARGN}
    RESULT_VARIABLE status
    OUTPUT_FILE "${log}"
    ${errors}
  )
  if(NOT status STREQUAL "0")
    message(FATAL_ERROR "CudaCompat: could not build the cudacompat tool; see ${log}")
  endif()
endfunction()

function(_cudacompat_build_for_host source work)
  _cudacompat_fingerprint(fingerprint "${source}")
  if(EXISTS "${work}/prefix/${fingerprint}")
    return()
  endif()
  message(
    CHECK_START
    "CudaCompat: building the tool for this machine (once; it takes a few minutes)"
  )
  file(REMOVE_RECURSE "${work}/prefix")
  set(generator -G "${CMAKE_GENERATOR}")
  if(CMAKE_GENERATOR MATCHES "Ninja|Makefiles" AND CMAKE_MAKE_PROGRAM)
    list(APPEND generator "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  endif()
  set(cores "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
  if(NOT cores)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  set(log "${work}/tool.log")
  _cudacompat_write_settings("${work}/settings.cmake")
  _cudacompat_run_for_host("${log}" --fresh -C "${work}/settings.cmake" -S "${source}" -B "${work}/tool" ${generator})
  _cudacompat_run_for_host("${log}" --build "${work}/tool" --config Release --parallel ${cores})
  _cudacompat_run_for_host("${log}" --install "${work}/tool" --config Release --prefix "${work}/prefix")
  file(TOUCH "${work}/prefix/${fingerprint}")
  message(CHECK_PASS done)
endfunction()

_cudacompat_build_for_host("${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")

# So that a find_package(CudaCompat) later in the project gets this copy.
set(CudaCompat_DIR "${CMAKE_CURRENT_BINARY_DIR}/prefix/share/cmake/CudaCompat" CACHE INTERNAL "")
include("${CudaCompat_DIR}/CudaCompatConfig.cmake")
