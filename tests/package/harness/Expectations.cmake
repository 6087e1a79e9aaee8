# What the latest command must have given. An expectation that is not met prints all of that
# command's output and fails the case, which goes on.

# expect_that(<what is expected, in words> <condition as for if()>...)
function(expect_that expectation)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  if(${arg_UNPARSED_ARGUMENTS})
    set_property(GLOBAL PROPERTY EXPECTATIONS_MET TRUE)
  else()
    show_latest()
    set_property(GLOBAL PROPERTY CASE_FAILED TRUE)
    message(SEND_ERROR " Expected ${expectation}")
  endif()
endfunction()

function(expect_status expected)
  latest(STATUS status)
  expect_that("status ${expected}" status STREQUAL expected)
endfunction()

# Status 0, and nothing on standard error but CMake's closing note on unused variables.
function(expect_clean)
  expect_status(0)
  latest(STDERR stderr)
  string(
    REGEX REPLACE "CMake Warning[^\n]*\n  Manually-specified variables.*"
    ""
    stderr
    "${stderr}"
  )
  string(LENGTH "${stderr}" length)
  expect_that("nothing on standard error" length EQUAL 0)
endfunction()

function(get_finding_codes severity out)
  latest(STDERR stderr)
  set(found "")
  foreach(index RANGE 99)
    nth_match("${stderr}" "\n +${severity}: [^\n]*\\[([a-z0-9-]+)\\]" ${index} code)
    if(code STREQUAL "")
      break()
    endif()
    list(APPEND found ${code})
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# The codes of the findings of one severity that CMake showed are these, in this order.
function(expect_findings severity)
  get_finding_codes(${severity} found)
  set(expected "${ARGN}")
  expect_that("${severity}s {${expected}}, not {${found}}" found STREQUAL expected)
endfunction()

# The configure failed with errors of this code alone, and each text is in what it showed.
function(expect_error code)
  expect_status(1)
  get_finding_codes(error found)
  list(REMOVE_DUPLICATES found)
  expect_that("the error ${code}, not {${found}}" found STREQUAL code)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  latest(STDERR stderr)
  expect_text_in("${stderr}" ${arg_UNPARSED_ARGUMENTS})
endfunction()

# The configure passed, with this one warning.
function(expect_warning code)
  expect_status(0)
  expect_findings(warning ${code})
endfunction()

# Each of the other texts is in the first, however that is wrapped.
function(expect_text_in whole)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  string(REGEX REPLACE "[ \n]+" " " whole "${whole}")
  foreach(text IN LISTS arg_UNPARSED_ARGUMENTS)
    string(FIND "${whole}" "${text}" position)
    expect_that("the text: ${text}" position GREATER -1)
  endforeach()
endfunction()

function(expect_text)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  latest(OUTPUT output)
  expect_text_in("${output}" ${arg_UNPARSED_ARGUMENTS})
endfunction()

function(expect_match pattern)
  latest(OUTPUT output)
  count_matches("${output}" "${pattern}" count)
  expect_that("a match of: ${pattern}" count GREATER 0)
endfunction()

# These two ignore case, so their patterns are in lower case.
function(expect_mention pattern)
  latest(OUTPUT output)
  string(TOLOWER "${output}" output)
  count_matches("${output}" "${pattern}" count)
  expect_that("a mention of: ${pattern}" count GREATER 0)
endfunction()

function(expect_no_mention pattern)
  latest(OUTPUT output)
  string(TOLOWER "${output}" output)
  count_matches("${output}" "${pattern}" count)
  expect_that("no mention of: ${pattern}" count EQUAL 0)
endfunction()

# The line "-- CudaCompat: ..." with this index, from 0, matches the pattern.
function(expect_summary index pattern)
  latest(OUTPUT output)
  nth_match("${output}" "-- CudaCompat: ([^\n]*)" ${index} line)
  count_matches("${line}" "${pattern}" count)
  expect_that("line ${index} of the summary to match: ${pattern}" count GREATER 0)
endfunction()

# The fix with this index, from 0, matches the pattern.
function(expect_fix index pattern)
  get_fix(${index} fix)
  count_matches("${fix}" "${pattern}" count)
  expect_that("fix ${index} to match: ${pattern}" count GREATER 0)
endfunction()

function(expect_fix_count expected)
  latest(STDERR stderr)
  count_matches("${stderr}" "\n +(fix|or): " count)
  expect_that("${expected} fixes" count EQUAL expected)
endfunction()

function(get_fix index out)
  latest(STDERR stderr)
  string(REGEX REPLACE "\n +or: " "\n fix: " stderr "${stderr}")
  nth_match("${stderr}" "\n +fix: ([^\n]*)" ${index} fix)
  set(${out} "${fix}" PARENT_SCOPE)
endfunction()
