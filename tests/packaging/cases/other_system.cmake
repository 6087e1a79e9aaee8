install_package()

function(configure_on system)
  file(REMOVE_RECURSE "${WORK}/b")
  run(
    "${CMAKE_COMMAND}" -E env "LD_PRELOAD=${OTHER_SYSTEM_NAME}" OTHER_SYSTEM=${system}
    "${CMAKE_COMMAND}" -S "${PROJECTS}/portable" -B b ${ARGN}
  )
  expect(stdout "skipped, because CUDA does not run on ${system}.*verdict: skip")
  expect(stderr "^$")
endfunction()

# This machine's linker does not take the flags that CMake gives to Apple's.
set(no_linking -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY)
configure_on(Darwin ${no_linking})
configure_on(Darwin ${no_linking} "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${PREFIX}/share/cmake/CudaCompat/CudaCompatInject.cmake")

configure_on(FreeBSD "-DSOURCES=${SOURCE}")
run("${CMAKE_COMMAND}" --build b)
file(GLOB installed RELATIVE "${WORK}/b/cudacompat/prefix" "${WORK}/b/cudacompat/prefix/*")
expect(installed share)
expect_no(installed bin)
