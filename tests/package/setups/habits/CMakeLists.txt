cmake_minimum_required(VERSION 3.25)
project(habits LANGUAGES CXX)

include(Adopt.cmake)
# CUDA is enabled only in a subfolder, and the check is called there and again in another.
add_subdirectory(gpu)
