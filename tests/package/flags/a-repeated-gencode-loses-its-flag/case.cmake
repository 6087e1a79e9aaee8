configure()
expect_error(arch-unsupported "only once" "-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90")
