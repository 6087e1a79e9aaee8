configure(ARCHS 90 -DGPU=H100)
expect_clean()
configure(-DGPU=A100)
expect_error(arch-not-covered A100)
