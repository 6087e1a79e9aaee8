add_executable(app app.cu)
set_property(TARGET app PROPERTY COMPILE_FLAGS -gencode=arch=compute_80,code=sm_80)
