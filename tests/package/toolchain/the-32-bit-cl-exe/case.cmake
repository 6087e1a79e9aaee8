include("${CMAKE_CURRENT_LIST_DIR}/../RefusedEarly.cmake")
host_compiler_with(-D_M_IX86=600 cl)
configure_and_expect_early_error(host-compiler-unsupported ARCHS 90 "${cl}")
expect_fix(0 "x64 Native Tools")
