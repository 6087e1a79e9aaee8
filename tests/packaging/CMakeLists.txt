# Each file in cases/ is a test. Those that compile the whole tool again are slow.
set(slow_cases pip release conda)

add_executable(with_silent_mirror with_silent_mirror.cpp)
add_library(other_system_name MODULE other_system_name.cpp)
target_link_libraries(other_system_name PRIVATE ${CMAKE_DL_LIBS})

file(GLOB cases CONFIGURE_DEPENDS cases/*.cmake)
foreach(case IN LISTS cases)
  cmake_path(GET case STEM name)
  add_test(
    NAME packaging.${name}
    COMMAND
      "${CMAKE_COMMAND}" "-DCASE=${case}" "-DVERSION=${PROJECT_VERSION}"
      "-DBUILD=${PROJECT_BINARY_DIR}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}"
      "-DWITH_SILENT_MIRROR=$<TARGET_FILE:with_silent_mirror>"
      "-DOTHER_SYSTEM_NAME=$<TARGET_FILE:other_system_name>" -P
      "${CMAKE_CURRENT_SOURCE_DIR}/RunCase.cmake"
  )
  set_tests_properties(packaging.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, because")
  if(name IN_LIST slow_cases)
    set_tests_properties(packaging.${name} PROPERTIES LABELS slow TIMEOUT 3600)
  endif()
endforeach()
