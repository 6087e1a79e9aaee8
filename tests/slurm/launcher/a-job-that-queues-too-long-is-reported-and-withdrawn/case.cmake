include("${root}/tests/slurm/Slurm.cmake")
configure(ARCHS 90 "-DCUDACOMPAT_LAUNCHER=srun;--partition=closed" -DCUDACOMPAT_LAUNCHER_TIMEOUT=3)
expect_error(launcher-failed queued)

run(timeout 60 sh -c "while squeue -h | grep .\ndo sleep 0.1\ndone")
expect_status(0)
