cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

find_package(CUDA REQUIRED)
cuda_add_library(scale SHARED scale.cu OPTIONS -gencode arch=compute_90,code=sm_90)
