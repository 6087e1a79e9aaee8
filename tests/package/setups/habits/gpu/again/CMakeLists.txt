cudacompat_check(TARGETS app GPUS A100)
