file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC GTest::gtest cudacompat_system PRIVATE cudacompat_json)
target_compile_features(test_support PUBLIC cxx_std_20)
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(
  test_support
  PRIVATE "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"" "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
)
_cudacompat_compile_by_folder(test_support)
add_dependencies(test_support cudacompat scripted_driver)

# Makes a GoogleTest program of the *_test.cpp files in the current folder, for tests that run the
# real tool. Each test is named <folder>.<Suite>.<Test>, and gets the properties that follow `name`.
# A suite whose name begins with Slow gets the label `slow`, and then those after WHEN_SLOW.
function(cudacompat_add_black_box_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" WHEN_SLOW)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp")
  target_link_libraries(${name} PRIVATE test_support)
  _cudacompat_compile_by_folder(${name})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(
    common
    DISCOVERY_MODE
    PRE_TEST
    TEST_PREFIX
    ${folder}.
    NO_PRETTY_VALUES
  )
  gtest_discover_tests(
    ${name}
    ${common}
    TEST_FILTER -Slow*
    PROPERTIES TIMEOUT 3000 ${arg_UNPARSED_ARGUMENTS}
  )
  gtest_discover_tests(
    ${name}
    ${common}
    TEST_FILTER Slow*
    PROPERTIES TIMEOUT 3000 ${arg_UNPARSED_ARGUMENTS} LABELS slow ${arg_WHEN_SLOW}
  )
endfunction()
