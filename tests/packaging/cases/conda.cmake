# The recipe holds its own tests, which rattler-build runs in a new environment.
set(ENV{CUDACOMPAT_RELEASE_FOLDER} "${WORK}")
run("${SOURCE}/scripts/release" conda)
expect(output "all tests passed")
expect(stdout "cudacompat-${VERSION}-[a-z0-9_]+.conda")
