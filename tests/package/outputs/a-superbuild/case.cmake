configure_build_and_test(FROM_SCRATCH INJECTED -DCUDACOMPAT_GPUS=A100)
expect_status(1)
expect_mention(arch-not-covered)

configure_build_and_test(INJECTED -DCUDACOMPAT_GPUS=H100)
expect_status(0)
