# Adds what the Wine tests run to a cross build of the tool. It stands in for tests/CMakeLists.txt,
# which needs GoogleTest for Windows; build.sh has it included right after project().

# Thin archives: copying the unoptimised objects would take a tenth of the build.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcsT <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

# GNU ld takes half a minute for each unoptimised program. Linked by lld, a 32-bit one cannot throw.
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  execute_process(
    COMMAND "${CMAKE_CXX_COMPILER}" -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc
    COMMAND_ERROR_IS_FATAL ANY
  )
  cmake_path(GET libgcc PARENT_PATH gcc_libraries)
  set(
    CMAKE_CXX_LINK_EXECUTABLE
    "clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${gcc_libraries} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
  )
endif()

add_subdirectory(tests/driver)
include(tests/machine/PreflightApplications.cmake)

function(add_wine_test_programs)
  add_executable(system_check tests/windows/system_check.cpp)
  target_link_libraries(system_check PRIVATE cudacompat_machine)
  add_preflight_library(preflight)
  add_preflight_applications(preflight)
endfunction()

# Reading the standard headers once, not once for each file, shortens the build.
function(share_standard_headers)
  target_precompile_headers(
    cudacompat_matrix
    PRIVATE <algorithm> <filesystem> <functional> <map> <optional> <set> <string> <vector>
  )
  file(GLOB parts RELATIVE "${PROJECT_SOURCE_DIR}/probe" probe/*)
  list(TRANSFORM parts PREPEND cudacompat_)
  foreach(target IN LISTS parts ITEMS cudacompat preflight)
    if(TARGET ${target})
      target_precompile_headers(${target} REUSE_FROM cudacompat_matrix)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL add_wine_test_programs)
cmake_language(DEFER CALL share_standard_headers)
