find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Makes a test of each method test_<name> of the one class in <module>.py.
function(add_driver_tests module class)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${module}.py)
  file(STRINGS ${module}.py names REGEX "^    def test_")
  list(TRANSFORM names REPLACE "^    def test_([a-z0-9_]+).*" "\\1")
  foreach(name IN LISTS names)
    add_test(
      NAME ctest_driver.${name}
      COMMAND Python3::Interpreter -B -m unittest ${module}.${class}.test_${name}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    )
    set_tests_properties(
      ctest_driver.${name}
      PROPERTIES
        ENVIRONMENT "CUDACOMPAT_TEST_BUILD=${PROJECT_BINARY_DIR}"
        SKIP_REGULAR_EXPRESSION "OK \\(skipped=1\\)"
        TIMEOUT 3000
        ${ARGN}
    )
  endforeach()
endfunction()

add_driver_tests(driver Driver)
add_driver_tests(real_toolkits RealToolkits FIXTURES_REQUIRED installed LABELS slow)
