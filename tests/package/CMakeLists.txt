# Makes a test named <folder>.<topic>.<case> of each <topic>/<case>/case.cmake below the current
# folder. A case whose name begins with slow- gets the label `slow`. A WRAPPER is a command that
# runs the case's command.
function(cudacompat_add_project_cases)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" WRAPPER)
  file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests" case.cmake)
  list(TRANSFORM cases REPLACE "/case\\.cmake$" "")
  foreach(case IN LISTS cases)
    string(REPLACE / . name "${case}")
    add_test(
      NAME ${name}
      COMMAND
        ${arg_WRAPPER} "${CMAKE_COMMAND}" "-DCASE=${case}" "-DTOOL_BUILD=${PROJECT_BINARY_DIR}" -P
        "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/harness/RunCase.cmake"
    )
    set_tests_properties(
      ${name}
      PROPERTIES
        FIXTURES_REQUIRED installed
        SKIP_REGULAR_EXPRESSION "The case is skipped:"
        TIMEOUT 3000
    )
    if(case MATCHES "/slow-")
      set_tests_properties(${name} PROPERTIES LABELS slow)
    endif()
  endforeach()
endfunction()

cudacompat_add_project_cases()
