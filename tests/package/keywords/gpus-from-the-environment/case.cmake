# As in the build of a wheel, where there is no command line to add to.
set(ENV{CUDACOMPAT_GPUS} H100)
configure(INJECTED ARCHS 75-real)
expect_status(1)
expect_mention(arch-not-covered)
