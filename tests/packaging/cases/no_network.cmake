# With no library and a mirror that never answers, the configure waits once and names every package.
set(ENV{CUDACOMPAT_DOWNLOAD_TIMEOUT} 1)
run("${WITH_SILENT_MIRROR}" timeout 25 "${CMAKE_COMMAND}" -S "${SOURCE}" -B b "${NO_LIBRARIES}" STATUS 1)

expect(stderr "downloading cli11, for at most 1 s, from http://127.0.0.1:")
expect_no(stderr "downloading.*downloading")
expect(stderr "failed: .Time")
expect(stderr "apt-get install libcli11-dev nlohmann-json3-dev libzstd-dev liblz4-dev\n")
expect(stderr "dnf install cli11-devel json-devel libzstd-devel lz4-devel\n")
