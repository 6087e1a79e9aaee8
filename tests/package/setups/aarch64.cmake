# The AArch64 runtime stands beside the toolkit, so the link is told where it is.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER "$ENV{AARCH64_COMPILER}")
set(CMAKE_CUDA_HOST_COMPILER "$ENV{AARCH64_COMPILER}")
set(CMAKE_CUDA_FLAGS_INIT "-target-dir x86_64-linux -L$ENV{AARCH64_RUNTIME}")
