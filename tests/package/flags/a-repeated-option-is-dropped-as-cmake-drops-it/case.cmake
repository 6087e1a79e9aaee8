configure(INJECTED -DCUDACOMPAT_GPUS=H100)
expect_status(1)
expect_mention(arch-not-covered)
