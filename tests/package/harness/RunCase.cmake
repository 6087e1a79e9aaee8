# cmake -DCASE=<folder below tests/> -DTOOL_BUILD=<CudaCompat's build folder> -P RunCase.cmake
#
# Copies the default project and then the case's folder to a new folder, and runs case.cmake. That
# file has the functions of the other files here, and these variables:
#
#   project  the copy, in which every command runs; its build folder is build/
#   work     the folder above it, for files that are no part of the project
#   prefix   where the package is installed
#   tool     the installed cudacompat
#   driver   the folder of the scripted driver
#   nvcc     the compiler of CUDA 13.0, until use_toolkit() picks another
#   cmake    this CMake
#   root     CudaCompat's sources
cmake_minimum_required(VERSION 3.25)

foreach(
  part
  IN
  ITEMS Commands Expectations Machine Projects Tests
)
  include("${CMAKE_CURRENT_LIST_DIR}/${part}.cmake")
endforeach()

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(work "${TOOL_BUILD}/tests/work/${CASE}")
set(project "${work}/project")
set(prefix "${TOOL_BUILD}/tests/prefix")
set(tool "${prefix}/bin/cudacompat")
set(driver "${TOOL_BUILD}/tests/driver")
set(cmake "${CMAKE_COMMAND}")
set(extras "${TOOL_BUILD}/toolkits")
if(NOT "$ENV{CUDACOMPAT_TEST_TOOLKITS}" STREQUAL "")
  set(extras "$ENV{CUDACOMPAT_TEST_TOOLKITS}")
endif()

file(REMOVE_RECURSE "${work}")
copy_into_project("${root}/tests/package/project")
copy_into_project("${root}/tests/${CASE}")
clear_settings()
without_gpu()
use_toolkit(13.0)
cmake_path(GET nvcc PARENT_PATH toolkit_programs)
set(ENV{PATH} "${toolkit_programs}:$ENV{PATH}")

include("${root}/tests/${CASE}/case.cmake")

get_property(met GLOBAL PROPERTY EXPECTATIONS_MET)
get_property(failed GLOBAL PROPERTY CASE_FAILED)
if(failed)
  message("The case's files are in ${work}")
elseif(NOT met)
  message(FATAL_ERROR "The case expects nothing.")
else()
  file(REMOVE_RECURSE "${work}")
endif()
