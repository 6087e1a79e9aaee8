add_executable(app app.cu)
target_compile_options(app PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-arch compute_80 -code sm_80>)
