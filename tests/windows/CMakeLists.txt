add_test(
  NAME windows.build
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build.sh" "${PROJECT_BINARY_DIR}/windows"
)
set_tests_properties(
  windows.build
  PROPERTIES FIXTURES_SETUP wine TIMEOUT 3000 LABELS windows COST 1000
)
# Status 77 means a missing package, which CI must not pass over.
if("$ENV{CI}" STREQUAL "")
  set_tests_properties(windows.build PROPERTIES SKIP_RETURN_CODE 77)
endif()

# The tests take turns in one Wine prefix, whose server the first of them starts.
cudacompat_add_black_box_tests(wine_tests FIXTURES_REQUIRED wine RESOURCE_LOCK wine LABELS windows)
add_test(NAME windows.stop_wine COMMAND sh -c "wineserver --kill || true")
set_tests_properties(
  windows.stop_wine
  PROPERTIES FIXTURES_CLEANUP wine ENVIRONMENT "WINEPREFIX=${PROJECT_BINARY_DIR}/windows/wine"
)
