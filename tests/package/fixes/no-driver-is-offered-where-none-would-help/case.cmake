configure(INJECTED -DCUDACOMPAT_GPUS=H100 -DCUDACOMPAT_DRIVER=590)
expect_mention(partial-coverage)
expect_no_mention("install driver")
