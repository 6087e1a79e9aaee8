set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CUDA_FLAGS_RELEASE "-gencode=arch=compute_80,code=sm_80")
add_executable(app app.cu)
