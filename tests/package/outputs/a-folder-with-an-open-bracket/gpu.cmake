cmake_path(GET CMAKE_CURRENT_BINARY_DIR FILENAME name)
add_library(${name} "${CMAKE_SOURCE_DIR}/mesh.cu")
