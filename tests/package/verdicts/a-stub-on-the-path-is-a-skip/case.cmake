with_gpus(INIT=34)
configure(ARCHS 90)
expect_clean()
