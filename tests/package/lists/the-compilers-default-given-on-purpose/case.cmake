configure(ARCHS 75)
expect_clean()
