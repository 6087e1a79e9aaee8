configure()
expect_clean()
expect_summary(0 "does not enable CUDA")
