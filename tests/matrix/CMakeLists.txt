cudacompat_add_unit_tests(matrix_tests cudacompat_matrix)
target_compile_definitions(matrix_tests PRIVATE "TEST_DATA=\"${PROJECT_SOURCE_DIR}/tests/data\"")
