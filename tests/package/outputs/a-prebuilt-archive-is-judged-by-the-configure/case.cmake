must("${nvcc}" -lib -gencode=arch=compute_90,code=sm_90 scale.cu -o libvendor.a)
configure(INJECTED ARCHS 80 -DCUDACOMPAT_GPUS=A100)
expect_status(1)
expect_mention(vendor)

configure_build_and_test(INJECTED -DCUDACOMPAT_ALLOW_PARTIAL=*vendor*)
expect_status(0)
