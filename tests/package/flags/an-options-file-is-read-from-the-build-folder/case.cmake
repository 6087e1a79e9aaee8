configure_build_and_test(INJECTED -DCUDACOMPAT_GPUS=H100)
expect_status(0)
