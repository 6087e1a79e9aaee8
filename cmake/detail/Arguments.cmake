# Checks the arguments of cudacompat_check(), which these functions read as arg_<KEYWORD>. The tool
# checks lists, GPU names and versions.
include_guard(GLOBAL)

# Gives CUDACOMPAT_<name>, from the environment if the cache does not have it.
function(_cudacompat_setting name out)
  if(DEFINED CUDACOMPAT_${name})
    set(${out} "${CUDACOMPAT_${name}}" PARENT_SCOPE)
  else()
    set(${out} "$ENV{CUDACOMPAT_${name}}" PARENT_SCOPE)
  endif()
endfunction()

function(_cudacompat_mode out)
  _cudacompat_setting(MODE ${out})
  string(TOLOWER "${${out}}" ${out})
  if(${out} STREQUAL "")
    set(${out} error)
  endif()
  return(PROPAGATE ${out})
endfunction()

# Sets `complaint`, unless there is one already.
function(_cudacompat_require_one_of what values accepted)
  foreach(value IN LISTS values)
    if(complaint STREQUAL "" AND NOT value IN_LIST accepted)
      list(JOIN accepted ", " names)
      set(complaint "'${value}' is not accepted for ${what}; use ${names}.")
    endif()
  endforeach()
  return(PROPAGATE complaint)
endfunction()

# Sets `complaint` to what is wrong with the arguments, or to nothing.
function(_cudacompat_validate_arguments keywords)
  set(complaint "")
  _cudacompat_require_one_of("a keyword" "${arg_UNPARSED_ARGUMENTS}" "${keywords}")
  # A misspelt keyword would otherwise pass for one more glob or architecture, as would its values.
  # A glob may be a target's name in capitals, so it must also start as a keyword does.
  set(values ${arg_ALLOW_PARTIAL} ${arg_EXCLUDE} ${arg_FILES})
  list(TRANSFORM keywords REPLACE "^(...).*" "\\1" OUTPUT_VARIABLE starts)
  list(JOIN starts "|" starts)
  list(FILTER values INCLUDE REGEX "^(${starts})")
  list(APPEND values ${arg_ARCHITECTURES} ${arg_BITS} ${arg_FEATURES})
  list(FILTER values INCLUDE REGEX "^[A-Z][A-Z_][A-Z_]+$")
  _cudacompat_require_one_of("a keyword" "${values}" "${keywords}")
  foreach(keyword IN LISTS keywords)
    if(complaint STREQUAL "" AND keyword IN_LIST ARGN AND "${arg_${keyword}}" STREQUAL "")
      set(complaint "${keyword} needs a value.")
    endif()
  endforeach()
  _cudacompat_require_one_of(BITS "${arg_BITS}" "32;64")
  _cudacompat_require_one_of(FEATURES "${arg_FEATURES}" opengl)
  _cudacompat_setting(BITS bits)
  string(REGEX REPLACE "[ ,]+" ";" bits "${bits}")
  _cudacompat_require_one_of(CUDACOMPAT_BITS "${bits}" "32;64")
  _cudacompat_mode(mode)
  _cudacompat_require_one_of(CUDACOMPAT_MODE "${mode}" "error;warn;off")
  return(PROPAGATE complaint)
endfunction()

# The record for one call, with the settings in place of their keywords. Also updates arg_TARGETS.
function(_cudacompat_describe_check out keywords)
  set(machine_folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(source_folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(binary_folder "${CMAKE_CURRENT_BINARY_DIR}")
  set(
    settings
    GPUS
    DRIVER
    MACHINES
    REQUIRE_GPU
    BITS
    ALLOW_PARTIAL
    EXCLUDE
    STRICT
  )
  # The targets and files that a user names need not exist yet when a result is asked for.
  if(NOT DEFINED arg_RESULT_VARIABLE)
    list(APPEND settings TARGETS FILES)
  endif()
  foreach(keyword IN LISTS settings)
    _cudacompat_setting(${keyword} value)
    if(value STREQUAL "")
      continue()
    endif()
    set(arg_${keyword} "${value}")
    if(keyword STREQUAL "MACHINES")
      set(machine_folder "${CMAKE_SOURCE_DIR}")
    elseif(keyword STREQUAL "FILES")
      set(source_folder "${CMAKE_SOURCE_DIR}")
      set(binary_folder "${CMAKE_BINARY_DIR}")
    endif()
  endforeach()
  _cudacompat_separators()
  set(${out} "${record}check${field}machine_folder=${machine_folder}")
  string(APPEND ${out} "${field}file_folder=${binary_folder}${field}file_folder=${source_folder}")
  foreach(keyword IN LISTS keywords)
    string(APPEND ${out} "${field}${keyword}=${arg_${keyword}}")
  endforeach()
  return(PROPAGATE ${out} arg_TARGETS)
endfunction()
