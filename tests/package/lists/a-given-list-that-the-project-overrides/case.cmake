configure(ARCHS 90)
expect_warning(arch-list-ignored)
apply_fix()
expect_clean()
