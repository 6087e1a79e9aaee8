cudacompat_add_unit_tests(matrix_tests machine_test_preflight cudacompat_binary)
target_compile_definitions(
  matrix_tests
  PRIVATE "TEST_DATA=\"${PROJECT_SOURCE_DIR}/tests/data\"" "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
)
