cmake_minimum_required(VERSION 3.25)
project(subproject NONE)

add_subdirectory(../../../.. cudacompat)
