# The project never enables CUDA, but links the runtime of CUDA 13.
configure(FROM_SCRATCH INJECTED -DCUDACOMPAT_GPUS=A100 -DCUDACOMPAT_DRIVER=535)
expect_status(1)
expect_mention(driver-too-old)

configure_build_and_test(INJECTED -DCUDACOMPAT_DRIVER=580)
expect_status(0)
