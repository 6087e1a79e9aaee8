with_gpus()
configure(ARCHS 80-real)
expect_clean()
expect_summary(0 "checked after the build")
