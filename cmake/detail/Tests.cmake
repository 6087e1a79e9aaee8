# ctest includes cudacompat/tests.cmake, which asks the tool for the tests.
include_guard(GLOBAL)

# The tool builds the probes itself. As ordinary targets they would inherit the folder's
# architecture flags, and one that failed to compile would break the project's build.
function(_cudacompat_add_probe_build work)
  add_custom_command(
    OUTPUT "${work}/probes/built"
    COMMAND CudaCompat::cudacompat cmake build "${work}"
    DEPENDS "${work}/plan" "$<TARGET_FILE:CudaCompat::cudacompat>"
    COMMENT "Building the CudaCompat probes"
    VERBATIM
  )
  add_custom_target(cudacompat_probes ALL DEPENDS "${work}/probes/built")
endfunction()

# CMake leaves an old CTestTestfile.cmake in place when testing is no longer enabled.
function(_cudacompat_remove_tests)
  if(EXISTS "${CMAKE_BINARY_DIR}/cudacompat/tests.cmake")
    file(WRITE "${CMAKE_BINARY_DIR}/cudacompat/tests.cmake" "")
  endif()
endfunction()

function(_cudacompat_add_tests has_probes locations)
  set(work "${CMAKE_BINARY_DIR}/cudacompat")
  if(has_probes)
    _cudacompat_add_probe_build("${work}")
  endif()
  # Without a condition, the generator would evaluate it once for each language.
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(GET languages 0 language)
  file(
    GENERATE OUTPUT "${work}/built-$<CONFIG>"
    CONTENT "${locations}"
    CONDITION "$<COMPILE_LANGUAGE:${language}>"
  )
  if(TARGET test AND NOT CMAKE_TESTING_ENABLED)
    # enable_testing() would claim that name.
    file(WRITE "${CMAKE_BINARY_DIR}/CTestTestfile.cmake" "include(cudacompat/tests.cmake)\n")
  else()
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${work}/tests.cmake")
    # Inside a function, enable_testing() does nothing.
    cmake_language(DEFER CALL enable_testing)
  endif()
endfunction()
