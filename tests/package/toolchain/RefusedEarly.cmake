# Configures from an empty folder. That must fail with our message, in place of CMake's own.
function(configure_and_expect_early_error code)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  configure(FROM_SCRATCH "-DCMAKE_CUDA_COMPILER=${nvcc}" ${arg_UNPARSED_ARGUMENTS})
  expect_status(1)
  expect_findings(error ${code})
  expect_no_mention("is broken|not able to compile|is not one of")
endfunction()

# Gives the option for a g++ that claims to be another compiler.
function(host_compiler_with flags out)
  write_script(bin/g++ "exec g++ ${flags} \"$@\"" compiler)
  set(${out} "-DCMAKE_CUDA_HOST_COMPILER=${compiler}" PARENT_SCOPE)
endfunction()
