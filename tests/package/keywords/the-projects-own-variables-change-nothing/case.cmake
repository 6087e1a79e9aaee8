with_gpus()
configure(ARCHS 90)
expect_clean()
