find_package(GTest REQUIRED)
include(GoogleTest)

# Makes a GoogleTest program of the *_test.cpp files in the current folder.
function(cudacompat_add_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  _cudacompat_compile_by_folder(${name})
  if(NOT MSVC)
    # Optimising the tests would triple their build time and find nothing more.
    target_compile_options(${name} PRIVATE -O0)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

# The fixture `installed` is the package in tests/prefix, with nothing left of an earlier build.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(
  NAME uninstall
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${prefix}"
)
add_test(
  NAME install
  COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}"
)
set_tests_properties(uninstall install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(install PROPERTIES DEPENDS uninstall)

# Every folder with a CMakeLists.txt. support/ is first, since the others call its function.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_ITEM folders support)
foreach(folder IN ITEMS support ${folders})
  add_subdirectory(${folder})
endforeach()
