# Each function `void fuzz_<name>(Bytes)` in a file of this folder is a target. The test fuzz.build
# makes a second build of the project, with Clang and the sanitizers, and sets this option there.
option(CUDACOMPAT_BUILD_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
mark_as_advanced(CUDACOMPAT_BUILD_FUZZERS)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(/entry|_test)\\.cpp$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(text "")
foreach(source IN LISTS sources)
  file(READ "${source}" content)
  string(APPEND text "${content}")
endforeach()
string(REGEX MATCHALL "\nvoid fuzz_[a-z0-9_]+" names "${text}")
list(TRANSFORM names REPLACE "\nvoid fuzz_" "")
list(REMOVE_DUPLICATES names)

if(NOT CUDACOMPAT_BUILD_FUZZERS)
  add_test(
    NAME fuzz.build
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build.sh" "${PROJECT_BINARY_DIR}/fuzz"
  )
  set_tests_properties(
    fuzz.build
    PROPERTIES FIXTURES_SETUP fuzzers TIMEOUT 3000 LABELS slow COST 900
  )
  # Status 77 means a missing package, which CI must not pass over.
  if("$ENV{CI}" STREQUAL "")
    set_tests_properties(fuzz.build PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  cudacompat_add_black_box_tests(fuzz_tests FIXTURES_REQUIRED fuzzers LABELS slow)
  list(JOIN names " " names)
  target_compile_definitions(fuzz_tests PRIVATE "FUZZ_TARGETS=\"${names}\"")
  return()
endif()

# The libraries of the folders whose headers the targets include. Those bring in what they need.
string(REGEX MATCHALL "#include \"(matrix|probe/[a-z0-9_]+)/" folders "${text}")
list(TRANSFORM folders REPLACE "#include \"(.*)/" "${PROJECT_SOURCE_DIR}/\\1")
list(REMOVE_DUPLICATES folders)
add_library(fuzz_targets OBJECT ${sources})
foreach(folder IN LISTS folders)
  get_directory_property(libraries DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  target_link_libraries(fuzz_targets PUBLIC ${libraries})
endforeach()

add_custom_target(fuzzers)
foreach(name IN LISTS names)
  add_executable(fuzz_${name} entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
