configure(ARCHS native)
expect_error(arch-unsupported "needs a GPU" all-major)
apply_fix()
expect_clean()
