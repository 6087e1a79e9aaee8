# The package on a system that has no CUDA and no tool, such as macOS. It defines the same names as
# elsewhere, so that a portable project still configures.
include_guard(GLOBAL)

function(cudacompat_check)
  message(STATUS "CudaCompat: skipped, because CUDA does not run on ${CMAKE_HOST_SYSTEM_NAME}")
  cmake_parse_arguments(PARSE_ARGV 0 arg "" RESULT_VARIABLE "")
  if(DEFINED arg_RESULT_VARIABLE)
    set(${arg_RESULT_VARIABLE} skip PARENT_SCOPE)
  endif()
endfunction()

block()
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_executable(CudaCompat::cudacompat IMPORTED GLOBAL)
  set_property(TARGET CudaCompat::cudacompat PROPERTY IMPORTED_LOCATION "${prefix}/bin/cudacompat")

  # Its headers alone: without CUDACOMPAT_BUILD they do not offer cudacompat_preflight().
  add_library(CudaCompat::preflight INTERFACE IMPORTED GLOBAL)
  target_include_directories(
    CudaCompat::preflight
    INTERFACE "${prefix}/share/cudacompat/probe/preflight/include"
  )
endblock()
