configure()
expect_clean()
