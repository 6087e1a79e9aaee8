include("${root}/tests/slurm/Slurm.cmake")
configure(ARCHS 90 "-DCUDACOMPAT_LAUNCHER=srun;--partition=nonesuch")
expect_error(launcher-failed)
expect_mention("invalid partition")
