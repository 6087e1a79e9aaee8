# What the cases share. They run the recipes of docs/recipes.md on a login node that has no GPU.
file(READ "${root}/docs/recipes.md" manual)
# Slurm passes the environment on to its jobs, which must see their GPU.
unset(ENV{CUDA_VISIBLE_DEVICES})

function(expect_only_the_launcher_is_blamed)
  latest(OUTPUT output)
  string(REGEX REPLACE "error: [^\n]*\\[([a-z]+-[a-z-]+)\\]" "<\\1>" output "${output}")
  string(REGEX MATCHALL "<[a-z]+-[a-z-]+>" codes "${output}")
  list(REMOVE_DUPLICATES codes)
  expect_that("launcher-failed alone" codes STREQUAL "<launcher-failed>")
endfunction()
