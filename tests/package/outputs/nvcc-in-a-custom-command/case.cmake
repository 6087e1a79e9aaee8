configure(INJECTED ARCHS 80 -DCUDACOMPAT_GPUS=A100 -DARCH=90)
expect_no_mention("runs on")

configure_build_and_test(INJECTED)
expect_status(1)
expect_mention(arch-not-covered)

configure_build_and_test(INJECTED -DARCH=80)
expect_status(0)
