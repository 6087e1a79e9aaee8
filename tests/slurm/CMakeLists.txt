cudacompat_add_project_cases(WRAPPER "${CMAKE_CURRENT_SOURCE_DIR}/with_slurm.sh" "${PROJECT_BINARY_DIR}/tests/driver")
