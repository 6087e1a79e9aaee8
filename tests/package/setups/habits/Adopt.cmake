find_package(CudaCompat REQUIRED)
