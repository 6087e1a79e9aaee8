# The headers in libc/ declare sinpi and cospi as glibc 2.41 does, which clashes with CUDA 12.9.
set(ENV{CPLUS_INCLUDE_PATH} "${project}/libc")
with_gpus(CUDA=13020)
use_toolkit(12.9)
run("${nvcc}" -arch=sm_90 -c app.cu)
expect_mention("exception specification")
configure(FROM_SCRATCH ARCHS 90 "-DCMAKE_CUDA_COMPILER=${nvcc}")
expect_status(1)
expect_mention(glibc)
expect_mention(fix:)

use_toolkit(13.2)
configure(FROM_SCRATCH ARCHS 90 "-DCMAKE_CUDA_COMPILER=${nvcc}")
expect_status(0)
