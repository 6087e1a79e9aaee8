include("${CMAKE_CURRENT_LIST_DIR}/../RefusedEarly.cmake")
configure_and_expect_early_error(arch-unsupported ARCHS "61;86")
apply_fix()
expect_status(0)
