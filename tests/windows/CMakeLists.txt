# The 32-bit build is the slow one.
foreach(processor IN ITEMS x86_64 i686)
  set(test windows.build.${processor})
  add_test(
    NAME ${test}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build.sh" "${PROJECT_BINARY_DIR}/windows" ${processor}
  )
  set_tests_properties(
    ${test}
    PROPERTIES TIMEOUT 3000 LABELS windows COST 1000
  )
  # Status 77 means a missing package, which CI must not pass over.
  if("$ENV{CI}" STREQUAL "")
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
set_tests_properties(windows.build.x86_64 PROPERTIES FIXTURES_SETUP wine)
set_tests_properties(
  windows.build.i686
  PROPERTIES FIXTURES_SETUP wine32 LABELS slow DEPENDS windows.build.x86_64
)

# The tests take turns in one Wine prefix, whose server the first of them starts.
cudacompat_add_black_box_tests(wine_tests FIXTURES_REQUIRED wine RESOURCE_LOCK wine LABELS windows WHEN_SLOW FIXTURES_REQUIRED wine32)
add_test(NAME windows.stop_wine COMMAND sh -c "wineserver --kill || true")
set_tests_properties(
  windows.stop_wine
  PROPERTIES
    FIXTURES_CLEANUP "wine;wine32"
    ENVIRONMENT "WINEPREFIX=${PROJECT_BINARY_DIR}/windows/wine"
)
