use_toolkit(13.2)
find_extra(12.4/targets/x86_64-linux other)
configure(ARCHS 90 "-DOTHER_TOOLKIT=${other}")
expect_error(toolkit-mixed "CUDA 13.2" "CUDA 12.4")
