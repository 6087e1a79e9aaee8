include("${CMAKE_CURRENT_LIST_DIR}/../RefusedEarly.cmake")
configure_and_expect_early_error(arch-unsupported)
expect_fix(0 [[set\(CMAKE_CUDA_ARCHITECTURES "86"\)]])
