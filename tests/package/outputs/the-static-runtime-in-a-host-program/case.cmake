file(
  COPY "${CMAKE_CURRENT_LIST_DIR}/../cuda-libraries-linked-from-cxx/call_runtime.cpp"
  DESTINATION "${project}"
)
configure(FROM_SCRATCH INJECTED)
expect_clean()
build()
with_gpus()
ctest(-R target)
expect_tests(ONLY PASS target.app)
with_gpus(CUDA=12040)
ctest(-R target)
expect_tests(ONLY FAIL target.app)
expect_text(driver-too-old)
