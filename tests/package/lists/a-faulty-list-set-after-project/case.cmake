configure()
expect_error(arch-unsupported)
apply_fix()
expect_clean()
