add_executable(app app.cu)
set_property(SOURCE app.cu PROPERTY COMPILE_OPTIONS -gencode=arch=compute_80,code=sm_80)
