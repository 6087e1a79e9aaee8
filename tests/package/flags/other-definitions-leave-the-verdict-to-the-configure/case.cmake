with_gpus()
configure(ARCHS 80-real)
expect_error(arch-not-covered)
