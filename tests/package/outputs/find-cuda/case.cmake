# The list is a decoy: FindCUDA does not read it.
configure_build_and_test(FROM_SCRATCH INJECTED ARCHS 80 -DCUDACOMPAT_GPUS=A100)
expect_status(1)
expect_mention(arch-not-covered)

configure_build_and_test(INJECTED ARCHS 100 -DCUDACOMPAT_GPUS=H100)
expect_status(0)
