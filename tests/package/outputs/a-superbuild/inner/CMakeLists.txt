cmake_minimum_required(VERSION 3.25)
project(inner LANGUAGES CUDA)

add_library(scale SHARED ../scale.cu)
