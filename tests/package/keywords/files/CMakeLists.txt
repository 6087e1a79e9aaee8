cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES NONE)
find_package(CudaCompat REQUIRED)
cudacompat_check(FILES $<1:dist> GPUS A100)
