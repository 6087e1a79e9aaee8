with_gpus(H100:9.0 A10:8.6)
configure(ARCHS 90)
expect_error(arch-not-covered "GPU 1, A10")
