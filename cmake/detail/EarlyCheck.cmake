# Before CUDA is enabled: finds what would make CMake call the compiler broken, and says why.
include_guard(GLOBAL)

# The compiler and list as enable_language(CUDA) would take them now.
function(_cudacompat_describe_given out)
  _cudacompat_separators()
  if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    get_filename_component(CMAKE_CUDA_HOST_COMPILER "$ENV{CUDAHOSTCXX}" PROGRAM)
  endif()
  if(NOT CMAKE_CUDA_COMPILER)
    get_filename_component(
      CMAKE_CUDA_COMPILER
      "$ENV{CUDACXX}"
      PROGRAM
      PROGRAM_ARGS CMAKE_CUDA_COMPILER_ARG1
    )
  endif()
  if(NOT DEFINED CMAKE_CUDA_FLAGS)
    set(CMAKE_CUDA_FLAGS "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS_INIT}")
  endif()
  _cudacompat_describe_project(project "${CMAKE_CURRENT_SOURCE_DIR}" TRUE)
  _cudacompat_describe_folder(settings "${CMAKE_CURRENT_SOURCE_DIR}")
  if(DEFINED CMAKE_CUDA_ARCHITECTURES)
    string(APPEND settings "${field}CMAKE_CUDA_ARCHITECTURES=${CMAKE_CUDA_ARCHITECTURES}")
  elseif(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    string(
      APPEND settings
      "${field}CMAKE_CUDA_ARCHITECTURES=$ENV{CUDAARCHS}${field}hides CMAKE_CUDA_ARCHITECTURES="
    )
  endif()
  set(${out} "${project}${settings}" PARENT_SCOPE)
endfunction()

# Sets `warnings` and `errors` for the caller to show.
function(_cudacompat_check_given)
  get_property(checks GLOBAL PROPERTY _CUDACOMPAT_CHECKS)
  _cudacompat_describe_given(given)
  _cudacompat_start_request("${given}${checks}")
  _cudacompat_run_tool(early)
  _cudacompat_prepare_messages()
  return(PROPAGATE warnings errors)
endfunction()

# CMake sets the watched variable when it has found the compiler and is about to try it.
function(_cudacompat_on_compiler_found variable access)
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT CMAKE_CUDA_COMPILER_ID AND CMAKE_CUDA_COMPILER)
    _cudacompat_check_given()
    if(NOT warnings STREQUAL "")
      message(WARNING "${warnings}")
    endif()
    if(NOT errors STREQUAL "")
      message(FATAL_ERROR "${errors}")
    endif()
  endif()
endfunction()

function(_cudacompat_check_before_cuda)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_property(watching GLOBAL PROPERTY _CUDACOMPAT_WATCHING)
  # CMake tries a compiler only once for a build folder.
  if(
    "CUDA" IN_LIST languages
    OR watching
    OR EXISTS "${CMAKE_PLATFORM_INFO_DIR}/CMakeCUDACompiler.cmake"
  )
    return()
  endif()
  set_property(GLOBAL PROPERTY _CUDACOMPAT_WATCHING TRUE)
  variable_watch(CMAKE_CUDA_COMPILER_ID_RUN _cudacompat_on_compiler_found)
  if(NOT _cudacompat_injected AND (CMAKE_CUDA_COMPILER OR NOT "$ENV{CUDACXX}" STREQUAL ""))
    _cudacompat_check_given()
    return(PROPAGATE warnings errors)
  endif()
endfunction()
