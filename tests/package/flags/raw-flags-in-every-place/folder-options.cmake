add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_80,code=sm_80>)
add_executable(app app.cu)
