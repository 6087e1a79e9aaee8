# The build of the tool stops at the libraries that it lacks, which shows the ones that it was led to.
set(odd "${WORK}/a \${prefix} \"here\" [[]]")
file(WRITE "${odd}/include/CLI/CLI.hpp" "")
file(WRITE "${WORK}/json/LICENSE.MIT" "")

function(configure)
  run(
    "${CMAKE_COMMAND}" --fresh -S "${PROJECTS}/subproject" -B b "${NO_LIBRARIES}"
    "-DCMAKE_PREFIX_PATH=/nowhere;${odd}" "-DFETCHCONTENT_SOURCE_DIR_JSON=${WORK}/json" ${ARGN}
    STATUS 1
  )
  return(PROPAGATE stderr)
endfunction()

configure(-DCUDACOMPAT_DOWNLOAD_TIMEOUT=7)
expect(stderr "downloading zstd, for at most 7 s.*could not find zstd, lz4,")

configure(-DFETCHCONTENT_FULLY_DISCONNECTED=ON)
expect(stderr "FETCHCONTENT_FULLY_DISCONNECTED forbids")
expect_no(stderr downloading)

# A cross build passes on its FETCHCONTENT_ settings and not its search paths.
configure(-DCMAKE_SYSTEM_NAME=Linux "-DFETCHCONTENT_SOURCE_DIR_LZ4=${WORK}/json")
expect(stderr "FETCHCONTENT_SOURCE_DIR_LZ4 is")
file(READ "${WORK}/b/cudacompat/tool/CMakeCache.txt" cache)
expect_no(cache "/nowhere")
