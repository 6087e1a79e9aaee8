set(CMAKE_CUDA_FLAGS -gencode=arch=compute_80,code=sm_80)
add_executable(app app.cu)
