configure(ARCHS 90 -DCUDACOMPAT_GPUS=A100)
expect_error(arch-not-covered "first, second")
