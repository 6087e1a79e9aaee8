set(CMAKE_CUDA_ARCHITECTURES 86-real)
add_library(mesh ../mesh.cu)
