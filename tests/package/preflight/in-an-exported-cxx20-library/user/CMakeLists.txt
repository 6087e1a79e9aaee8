cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

find_package(demo REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app demo::scale)
