configure(ARCHS 90)
expect_clean()
ctest(-R opengl)
expect_tests(ONLY SKIP feature.opengl)
