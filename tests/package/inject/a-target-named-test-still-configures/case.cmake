configure(INJECTED ARCHS 80 -DCUDACOMPAT_GPUS=A100)
expect_status(0)
ctest(-N)
expect_mention(target.test)
