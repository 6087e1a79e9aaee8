configure(ARCHS "80;90-real")
expect_clean()
expect_summary(0 "^app: 80;90-real with CUDA 13.0$")
expect_summary(1 "skipped the checks that need a GPU")
set(need_no_gpu image.80 image.90-real target.app)
ctest(-R "image|target")
expect_tests(ONLY FAIL ${need_no_gpu})
expect_test_text(target.app "not built yet")

build()
set(
  need_a_gpu
  driver
  runtime
  probe.80.m64
  probe.90-real.m64
  coverage
)
ctest(-j4)
expect_tests(ONLY PASS ${need_no_gpu} SKIP ${need_a_gpu} driver.m32 probe.m32)
expect_text("CudaCompat: skipped the checks that need a GPU: ")

set(ENV{CUDACOMPAT_REQUIRE_GPU} 1)
ctest()
expect_tests(FAIL ${need_a_gpu} target.app)
foreach(test IN LISTS need_a_gpu ITEMS target.app)
  get_test_output(${test} output)
  expect_that("${test} to fail for want of a GPU" output MATCHES "no-gpu|gpu-hidden")
endforeach()
