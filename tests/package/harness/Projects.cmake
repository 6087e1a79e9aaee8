# Configures, edits and builds the case's project.

# Files replace those of the same name. A folder's path is absolute, or starts at case.cmake.
function(copy_into_project folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${root}/tests/${CASE}")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}" "${project}"
    COMMAND_ERROR_IS_FATAL ANY
  )
endfunction()

# CMake takes seconds to identify the compilers, so all cases share what it found for each nvcc.
function(make_build_folder_with_known_compilers)
  file(TIMESTAMP "${nvcc}" time)
  string(MD5 key "${nvcc} ${time} ${CMAKE_VERSION} $ENV{REAL_NVCC}")
  set(known "${TOOL_BUILD}/tests/compilers/${key}")
  file(LOCK "${known}.lock" GUARD FUNCTION)
  set(empty_project "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/empty")
  if(NOT EXISTS "${known}/build.ninja")
    file(REMOVE_RECURSE "${known}")
    must("${CMAKE_COMMAND}" -S "${empty_project}" -B "${known}" "-DCMAKE_CUDA_COMPILER=${nvcc}")
  endif()
  file(GLOB findings "${known}/CMakeFiles/${CMAKE_VERSION}/*.cmake")
  file(COPY ${findings} DESTINATION "${project}/build/CMakeFiles/${CMAKE_VERSION}")
  file(READ "${known}/CMakeCache.txt" cache)
  string(REPLACE "${known}" "${project}/build" cache "${cache}")
  string(REPLACE "${empty_project}" "${project}" cache "${cache}")
  file(WRITE "${project}/build/CMakeCache.txt" "${cache}")
endfunction()

# configure([<option>...] [ARCHS <list>] [INJECTED] [FRESH | FROM_SCRATCH])
#
# The first call starts with the compilers known, as after project(... CXX CUDA); later ones use the
# same build folder. FRESH starts again like that. FROM_SCRATCH starts with an empty folder, and
# CMake finds CUDA 13.0 on PATH. INJECTED adds the check to a project that does not call it.
function(configure)
  cmake_parse_arguments(PARSE_ARGV 0 arg "INJECTED;FRESH;FROM_SCRATCH" ARCHS "")
  if(arg_FRESH OR arg_FROM_SCRATCH)
    file(REMOVE_RECURSE "${project}/build")
  endif()
  if(NOT arg_FROM_SCRATCH AND NOT EXISTS "${project}/build")
    make_build_folder_with_known_compilers()
  endif()
  set(options -S . -B build)
  if(arg_INJECTED)
    set(inject "${prefix}/share/cmake/CudaCompat/CudaCompatInject.cmake")
    list(APPEND options "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${inject}")
  elseif(prefix)
    list(APPEND options "-DCMAKE_PREFIX_PATH=${prefix}")
  endif()
  if(DEFINED arg_ARCHS)
    string(REPLACE ";" "\;" archs "${arg_ARCHS}")
    set(archs_option "-DCMAKE_CUDA_ARCHITECTURES=${archs}")
  endif()
  run("${cmake}" ${options} ${archs_option} ${arg_UNPARSED_ARGUMENTS})
endfunction()

# Does what the first fix says, as a user would, and configures again.
function(apply_fix)
  get_fix(0 fix)
  string(REPLACE "<work>" "${work}" fix "${fix}")
  if(fix MATCHES "^-")
    separate_arguments(options UNIX_COMMAND "${fix}")
  elseif(fix MATCHES "^set_property\\(")
    file(APPEND "${project}/CMakeLists.txt" "${fix}\n")
  elseif(fix MATCHES "^(([^ ]+) .*) in (/.*):[0-9]+$")
    set(command "${CMAKE_MATCH_1}")
    set(file "${CMAKE_MATCH_3}")
    string(REPLACE "(" "\\(" start "${CMAKE_MATCH_2}")
    file(READ "${file}" text)
    string(REGEX REPLACE "${start} [^)]*\\)" "${command}" text "${text}")
    file(WRITE "${file}" "${text}")
  else()
    expect_that("a fix that can be applied" FALSE)
  endif()
  configure(${options})
endfunction()

# Builds these targets, or all. A build that fails ends the case.
function(build)
  if(ARGC GREATER 0)
    set(targets --target ${ARGV})
  endif()
  must("${cmake}" --build build --config Release ${targets})
endfunction()
