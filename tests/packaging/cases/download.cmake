set(archive "${WORK}/mirror/sample-1.0.tar.gz")
file(WRITE "${WORK}/mirror/sample-1.0/sample.h" "the sample")
run("${CMAKE_COMMAND}" -E tar czf "${archive}" sample-1.0 IN "${WORK}/mirror")
file(SHA256 "${archive}" sum)
set(
  configure
  "${CMAKE_COMMAND}"
  --fresh
  -S
  "${PROJECTS}/download"
  -B
  b
)

run(${configure} -DSHA256=0123456789 STATUS 1)
expect(stderr "is not the pinned release: its SHA-256 is ${sum}")

list(APPEND configure -DSHA256=${sum})
run(${configure} -DFETCHCONTENT_FULLY_DISCONNECTED=ON STATUS 1)
expect(stderr "FETCHCONTENT_FULLY_DISCONNECTED forbids")
run(${configure} -DCUDACOMPAT_DOWNLOAD_TIMEOUT=0 STATUS 1)
expect(stderr "give whole seconds")
run(${configure} -DCUDACOMPAT_DOWNLOAD_MIRROR=mirror STATUS 1)
expect(stderr "give a URL")

run(${configure})
expect(stderr "downloading sample, for at most 60 s, from file://")
expect(stdout "header: the sample")

file(REMOVE "${archive}")
run(${configure} -DFETCHCONTENT_FULLY_DISCONNECTED=ON)
expect(stderr "^$")
expect(stdout "header: the sample")
