# Runs commands, and keeps the latest one's outcome for the expectations.

# Runs a command in the project's folder.
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  list(JOIN arg_UNPARSED_ARGUMENTS " " line)
  message("$ ${line}")
  execute_process(
    COMMAND ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${project}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE stdout
    ERROR_VARIABLE stderr
  )
  # The folder is named for the case, and a word of that name must not meet an expectation.
  string(REPLACE "${work}" "<work>" stdout "${stdout}")
  string(REPLACE "${work}" "<work>" stderr "${stderr}")
  set_property(GLOBAL PROPERTY LATEST_STATUS "${status}")
  set_property(GLOBAL PROPERTY LATEST_STDERR "${stderr}")
  set_property(GLOBAL PROPERTY LATEST_OUTPUT "${stdout}${stderr}")
  set_property(GLOBAL PROPERTY LATEST_IS_SHOWN FALSE)
endfunction()

# The same for a step of the set-up, which ends the case if it fails.
function(must)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  run(${arg_UNPARSED_ARGUMENTS})
  latest(STATUS status)
  if(NOT status STREQUAL "0")
    show_latest()
    message(FATAL_ERROR "The set-up failed. The case's files are in ${work}")
  endif()
endfunction()

# Gives the STATUS, the STDERR, or the OUTPUT of both streams, of the latest command.
function(latest what out)
  get_property(value GLOBAL PROPERTY LATEST_${what})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

function(show_latest)
  latest(IS_SHOWN shown)
  latest(OUTPUT output)
  latest(STATUS status)
  if(NOT shown)
    message("${output}[status ${status}]")
  endif()
  set_property(GLOBAL PROPERTY LATEST_IS_SHOWN TRUE)
endfunction()

# Gives what the pattern's first group holds in match number `index`, from 0, or else nothing. Text
# with semicolons and brackets cannot go through a list.
function(nth_match text pattern index out)
  foreach(count RANGE ${index})
    set(found "")
    if(text MATCHES "${pattern}(.*)")
      set(found "${CMAKE_MATCH_1}")
      set(text "${CMAKE_MATCH_2}")
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(count_matches text pattern out)
  string(REGEX REPLACE "${pattern}" "<match>" text "${text}")
  string(REGEX MATCHALL "<match>" matches "${text}")
  list(LENGTH matches count)
  set(${out} ${count} PARENT_SCOPE)
endfunction()

# Writes a shell script outside the project, and returns its path.
function(write_script name body out)
  file(WRITE "${work}/${name}" "#!/bin/sh\n${body}\n")
  file(CHMOD "${work}/${name}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${out} "${work}/${name}" PARENT_SCOPE)
endfunction()
