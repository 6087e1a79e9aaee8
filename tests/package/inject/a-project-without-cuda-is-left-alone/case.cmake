set(ENV{CUDACXX} "${nvcc}")
with_gpus()
configure(FROM_SCRATCH INJECTED ARCHS 8.6)
expect_clean()
