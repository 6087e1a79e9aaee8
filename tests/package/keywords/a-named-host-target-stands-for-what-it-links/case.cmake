configure(ARCHS 90)
expect_error(arch-not-covered solver)
