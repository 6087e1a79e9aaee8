#!/bin/sh
# Usage: build.sh BUILD_FOLDER
# Cross-builds for 64- and 32-bit Windows with MinGW-w64, for the tests under Wine.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
build=$(cd "$1" && pwd)

need() {
  [ -e "$1" ] || command -v "$1" >/dev/null || { echo "missing package: $2" >&2; exit 77; }
}
need x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix
need i686-w64-mingw32-g++-posix g++-mingw-w64-i686-posix
need /usr/include/CLI/CLI.hpp libcli11-dev
need /usr/include/nlohmann/json.hpp nlohmann-json3-dev

# The header-only libraries serve any system, but the folder around them holds Linux's headers.
mkdir -p "$build/include"
ln -sfn /usr/include/CLI "$build/include/CLI"
ln -sfn /usr/include/nlohmann "$build/include/nlohmann"
compression=$("$here/fetch_compression.sh" "$build/compression")

for processor in x86_64 i686; do
  # shellcheck disable=SC2086
  cmake -S "$here/../.." -B "$build/$processor" -G Ninja --log-level=WARNING \
    --toolchain "$here/mingw-$processor.cmake" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_PROJECT_CudaCompat_INCLUDE="$here/Programs.cmake" \
    -DCMAKE_CXX_FLAGS=-Wa,-mbig-obj -DCUDACOMPAT_WITH_LIBARCHIVE=OFF \
    -Dcudacompat_cli11_INCLUDE_DIR="$build/include" -Dcudacompat_json_INCLUDE_DIR="$build/include" \
    $compression
  cmake --build "$build/$processor" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
done
