configure(ARCHS 90)
expect_error(driver-too-old)
configure(-DCUDACOMPAT_DRIVER=R580)
expect_clean()
