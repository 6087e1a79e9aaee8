configure(ARCHS "70;90")
expect_error(arch-unsupported "70 is in CUDA 9.0 to 12.9" [[="90"]])
apply_fix()
expect_clean()

configure(ARCHS 101)
expect_error(arch-unsupported "101 became 110" [[="110"]])
apply_fix()
expect_clean()
