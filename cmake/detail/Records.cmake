# The tool reads what CMake knows as records: a kind, then name=value fields. Their separators end in
# a mark that is new for every configure, so no value needs escaping.
include_guard(GLOBAL)

block()
  string(TIMESTAMP mark "%s%f")
  string(MD5 mark "${mark}")
  string(SUBSTRING "${mark}" 0 8 mark)
  set_property(GLOBAL PROPERTY _CUDACOMPAT_MARK "${mark}")
endblock()

# Sets `record` and `field`, which begin one of each, and `mark`.
macro(_cudacompat_separators)
  get_property(mark GLOBAL PROPERTY _CUDACOMPAT_MARK)
  string(ASCII 30 record)
  string(ASCII 31 field)
  string(APPEND record "${mark}")
  string(APPEND field "${mark}")
endmacro()

function(_cudacompat_start_request text)
  get_property(mark GLOBAL PROPERTY _CUDACOMPAT_MARK)
  file(WRITE "${CMAKE_BINARY_DIR}/cudacompat/request" "${mark}\n${text}")
endfunction()

# Appends a field to `out` for each variable that is set in `folder`.
function(_cudacompat_append_variables out folder)
  _cudacompat_separators()
  foreach(name IN LISTS ARGN)
    get_directory_property(value DIRECTORY "${folder}" DEFINITION ${name})
    if(NOT value STREQUAL "")
      string(APPEND ${out} "${field}${name}=${value}")
    endif()
  endforeach()
  return(PROPAGATE ${out})
endfunction()

# CMake does not divide a list after a bracket that is left open, as one in a path may be. So a list
# of paths has its brackets hidden, and each path gets them back.
macro(_cudacompat_hide_brackets variable)
  string(REPLACE "[" "${mark}open" ${variable} "${${variable}}")
  string(REPLACE "]" "${mark}close" ${variable} "${${variable}}")
endmacro()

macro(_cudacompat_restore_brackets variable)
  string(REPLACE "${mark}open" "[" ${variable} "${${variable}}")
  string(REPLACE "${mark}close" "]" ${variable} "${${variable}}")
endmacro()
