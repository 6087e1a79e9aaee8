# Runs the script CASE with the empty folder WORK, and gives it these commands.
cmake_minimum_required(VERSION 3.25...4.1)

get_filename_component(SOURCE "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(PROJECTS "${CMAKE_CURRENT_LIST_DIR}/projects")
set(STAND_INS "${CMAKE_CURRENT_LIST_DIR}/stand_ins")
set(PREFIX "${WORK}/prefix")
set(TOOLKITS "$ENV{CUDACOMPAT_TEST_TOOLKITS}")
# With this setting, a configure finds none of the system's libraries.
set(NO_LIBRARIES "-DCMAKE_IGNORE_PATH=/usr/include;/usr/local/include;/include")

# run(command... [STATUS status] [IN folder]) fails unless the status is that, by default 0. It sets
# `stdout`, `stderr`, and `output` to both.
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "STATUS;IN" "")
  if(NOT DEFINED arg_STATUS)
    set(arg_STATUS 0)
  endif()
  if(NOT DEFINED arg_IN)
    set(arg_IN "${WORK}")
  endif()
  execute_process(
    COMMAND ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${arg_IN}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE stdout
    ERROR_VARIABLE stderr
  )
  set(output "${stdout}${stderr}")
  if(NOT status STREQUAL arg_STATUS)
    message(
      FATAL_ERROR
      " ${arg_UNPARSED_ARGUMENTS}\n gave ${status}, not ${arg_STATUS}:\n${output}"
    )
  endif()
  return(PROPAGATE stdout stderr output)
endfunction()

function(expect variable pattern)
  if(NOT "${${variable}}" MATCHES "${pattern}")
    message(FATAL_ERROR " ${variable} does not match ${pattern}:\n${${variable}}")
  endif()
endfunction()

function(expect_no variable pattern)
  if("${${variable}}" MATCHES "${pattern}")
    message(FATAL_ERROR " ${variable} matches ${pattern}:\n${${variable}}")
  endif()
endfunction()

# Installs the build under test into PREFIX, which goes on PATH.
function(install_package)
  # Every install writes the same manifest in the build folder.
  file(LOCK "${WORK}/../install.lock" GUARD FUNCTION)
  run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${PREFIX}")
  set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
endfunction()

# Sets `variable` to a program, or ends the case. CI installs every program, so there it fails.
macro(need_program variable name)
  find_program(${variable} ${name} HINTS ${ARGN})
  if(NOT ${variable} AND "$ENV{CI}")
    message(FATAL_ERROR "${name} is not installed")
  elseif(NOT ${variable})
    message(STATUS "Skipped, because ${name} is not installed")
    return()
  endif()
endmacro()

macro(need_cuda_12_9)
  need_program(nvcc "${TOOLKITS}/12.9/bin/nvcc")
  set(ENV{CUDACXX} "${nvcc}")
endmacro()

# Sets `out` to the first block of `language` under that heading of docs/recipes.md.
function(read_recipe out heading language)
  file(READ "${SOURCE}/docs/recipes.md" page)
  string(REGEX MATCH "# ${heading}\n.*" section "${page}")
  string(FIND "${section}" "```${language}\n" start)
  if(start EQUAL -1)
    message(FATAL_ERROR "docs/recipes.md has no ${language} block under ${heading}")
  endif()
  string(SUBSTRING "${section}" ${start} -1 section)
  string(REGEX MATCH "\n([^`]*)```" block "${section}")
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")
# No test downloads from a library's own site.
set(ENV{CUDACOMPAT_DOWNLOAD_MIRROR} "file://${WORK}/mirror")
include("${CASE}")
