# Runs the tests that the package adds. They are named here without "cudacompat.".

function(ctest)
  cmake_path(REPLACE_FILENAME cmake ctest OUTPUT_VARIABLE program)
  run("${program}" --test-dir build -C Release -L cudacompat --no-tests=error --verbose ${ARGV})
endfunction()

# Gives the tests of the latest ctest() whose result is Passed, Failed or Skipped, sorted.
function(tests_with_result result out)
  latest(OUTPUT output)
  string(REGEX MATCHALL "Test +#[0-9]+: cudacompat\\.[^ ]+ [. *]*${result} " names "${output}")
  list(TRANSFORM names REPLACE "^[^:]*: cudacompat\\.([^ ]+) .*" "\\1")
  list(SORT names)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# expect_tests([ONLY] [PASS <name>...] [FAIL <name>...] [SKIP <name>...])
#
# With ONLY, no other test ran.
function(expect_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg ONLY "" "PASS;FAIL;SKIP")
  set(keywords PASS FAIL SKIP)
  set(results Passed Failed Skipped)
  foreach(keyword result IN ZIP_LISTS keywords results)
    tests_with_result(${result} found)
    foreach(name IN LISTS arg_${keyword})
      expect_that("the result of ${name} to be ${result}" name IN_LIST found)
    endforeach()
  endforeach()
  if(arg_ONLY)
    set(named ${arg_PASS} ${arg_FAIL} ${arg_SKIP})
    list(LENGTH named count)
    expect_test_count(${count})
  endif()
endfunction()

function(expect_test_count count)
  expect_match("tests failed out of ${count}\n")
endfunction()

# What one test printed has the text.
function(expect_test_text name text)
  get_test_output(${name} output)
  string(FIND "${output}" "${text}" position)
  expect_that("${name} to say: ${text}" position GREATER -1)
endfunction()

function(get_test_output name out)
  latest(OUTPUT output)
  nth_match("${output}" "Test +#([0-9]+): cudacompat\\.${name} " 0 number
  )
  string(REGEX MATCHALL "\n${number}: [^\n]*" lines "${output}")
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Configures from FRESH or FROM_SCRATCH and, if that passes, builds and tests. For a fault that may
# be found at either time: the status is then 0 or 1, and the output that of the last step.
function(configure_build_and_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  configure(${arg_UNPARSED_ARGUMENTS})
  latest(STATUS status)
  if(status STREQUAL "0")
    build()
    ctest()
    latest(STATUS status)
  endif()
  if(NOT status STREQUAL "0")
    set_property(GLOBAL PROPERTY LATEST_STATUS 1)
  endif()
endfunction()
