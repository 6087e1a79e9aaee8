configure()
expect_warning(arch-list-ignored)
