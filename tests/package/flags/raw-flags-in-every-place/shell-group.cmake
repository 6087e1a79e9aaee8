add_executable(app app.cu)
target_compile_options(app PRIVATE "SHELL:-gencode arch=compute_80,code=sm_80")
