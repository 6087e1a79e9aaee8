cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

add_executable(test app.cu)
