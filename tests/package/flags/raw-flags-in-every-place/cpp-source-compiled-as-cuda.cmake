add_executable(app main.cpp)
set_property(SOURCE main.cpp PROPERTY LANGUAGE CUDA)
target_compile_options(app PRIVATE -gencode=arch=compute_80,code=sm_80)
