configure(ARCHS 90)
expect_error(no-32bit -m32)
configure(-DCUDACOMPAT_BITS=64)
expect_clean()
