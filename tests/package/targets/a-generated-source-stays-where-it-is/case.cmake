configure(ARCHS 90)
expect_clean()
expect_summary(0 ": 90 with CUDA 13.0$")
build(app)
