with_gpus()
configure(ARCHS 80-real)
expect_clean()
expect_summary(0 ": 80-real;90-real with CUDA 13.0$")
