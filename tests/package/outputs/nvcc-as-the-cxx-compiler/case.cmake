# As with Kokkos and Trilinos.
file(COPY_FILE "${project}/scale.cu" "${project}/scale.cpp")
configure_build_and_test(FROM_SCRATCH INJECTED "-DCMAKE_CXX_COMPILER=${project}/nvcc_wrapper.sh" -DCUDACOMPAT_GPUS=A100)
expect_status(1)
expect_mention(arch-not-covered)

configure_build_and_test(INJECTED -DCUDACOMPAT_GPUS=H100)
expect_status(0)
