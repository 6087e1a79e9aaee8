include("${root}/tests/slurm/Slurm.cmake")
nth_match("${manual}" "-DCUDACOMPAT_LAUNCHER=\"([^\"]*)\"" 0 launcher)
configure(ARCHS 80-real "-DCUDACOMPAT_LAUNCHER=${launcher}")
expect_error(arch-not-covered H100)
configure(ARCHS 90)
expect_status(0)
build()

# The scripted driver cannot serve the tests that use the CUDA runtime.
set(ENV{CUDACOMPAT_REQUIRE_GPU} 1)
ctest(-R driver$)
expect_tests(ONLY PASS driver)
expect_text("NVIDIA H100")

must(scontrol update PartitionName=gpu State=DRAIN)
ctest()
expect_only_the_launcher_is_blamed()
