with_gpus()
configure(ARCHS 90)
expect_clean()
build()
ctest(-R target)
expect_tests(ONLY PASS target.app target.solver)

configure(-DCUDACOMPAT_ALLOW_PARTIAL=mesh)
expect_error(arch-not-covered)
# Nothing excuses a GPU on which no code runs.
configure(ARCHS 80-real -DCUDACOMPAT_ALLOW_PARTIAL=*)
expect_error(arch-not-covered)
