include_guard(GLOBAL)

macro(_cudacompat_forget_answer)
  foreach(
    name
    IN
    ITEMS verdict summary warnings errors refusal has_tests has_probes locations stamps
  )
    set(${name} "")
  endforeach()
endmacro()

# Has the tool answer the request, and sets what it says. `refusal` is set if it could not answer.
function(_cudacompat_run_tool step)
  set(work "${CMAKE_BINARY_DIR}/cudacompat")
  get_target_property(tool CudaCompat::cudacompat IMPORTED_LOCATION)
  execute_process(
    COMMAND "${tool}" cmake ${step} "${work}"
    RESULT_VARIABLE status
    ERROR_VARIABLE complaint
    ERROR_STRIP_TRAILING_WHITESPACE
  )
  _cudacompat_forget_answer()
  if(status STREQUAL "0")
    include("${work}/answer.cmake")
  elseif(status STREQUAL "2")
    string(REGEX REPLACE "^cudacompat: error: " " cudacompat_check: " refusal "${complaint}")
  else()
    set(refusal " cudacompat_check: ${tool} failed (${status}). ${complaint}")
  endif()
  return(
    PROPAGATE verdict summary warnings errors refusal has_tests has_probes locations stamps
  )
endfunction()

# Shows the summary, and makes `warnings` and `errors` ready for message(). A verdict of fail stops
# the configure unless the mode is `warn`.
function(_cudacompat_prepare_messages)
  _cudacompat_show_status("${summary}")
  _cudacompat_mode(mode)
  if(mode STREQUAL "warn")
    string(PREPEND warnings "${errors}")
    set(errors "")
  elseif(verdict STREQUAL "fail" AND errors STREQUAL "")
    set(errors "${warnings}\nSTRICT makes warnings fail.")
    set(warnings "")
  endif()
  # message() rewraps a line unless it begins with a space, which would break a fix in two.
  foreach(text IN ITEMS warnings errors)
    string(STRIP "${${text}}" ${text})
    if(NOT ${text} STREQUAL "")
      string(REPLACE "\n" "\n " ${text} " ${${text}}")
    endif()
  endforeach()
  string(APPEND errors "${refusal}")
  return(PROPAGATE warnings errors)
endfunction()

function(_cudacompat_show_status text)
  string(STRIP "${text}" text)
  if(NOT text STREQUAL "")
    string(REPLACE "\n" "\n-- CudaCompat: " text "${text}")
    message(STATUS "CudaCompat: ${text}")
  endif()
endfunction()
