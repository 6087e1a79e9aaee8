foreach(
  place
  IN
  ITEMS
    cuda-flags
    flags-of-the-configuration
    folder-options
    shell-group
    language-condition-over-several-words
    compile-flags-property
    source-options
    interface-behind-an-alias
    cpp-source-compiled-as-cuda
)
  configure(-DPLACE=${place})
  expect_clean()
  expect_summary(0 ": 80-real with CUDA 13.0$")
endforeach()
