#!/bin/sh
# Usage: build.sh BUILD_FOLDER x86_64|i686
# Cross-builds for Windows with MinGW-w64, for the tests under Wine.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
build=$(cd "$1" && pwd)
processor=$2

need() {
  [ -e "$1" ] || command -v "$1" >/dev/null || { echo "missing package: $2" >&2; exit 77; }
}
need "$processor-w64-mingw32-g++-posix" "g++-mingw-w64-$(echo "$processor" | tr _ -)-posix"
need clang++ clang
need ld.lld lld
need /usr/include/CLI/CLI.hpp libcli11-dev
need /usr/include/nlohmann/json.hpp nlohmann-json3-dev

# The header-only libraries serve any system, but the folder around them holds Linux's headers.
mkdir -p "$build/include"
ln -sfn /usr/include/CLI "$build/include/CLI"
ln -sfn /usr/include/nlohmann "$build/include/nlohmann"
compression=$("$here/fetch_compression.sh" "$build/compression")

# shellcheck disable=SC2086
cmake -S "$here/../.." -B "$build/$processor" -G Ninja --log-level=WARNING \
  --toolchain "$here/mingw-$processor.cmake" -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_PROJECT_CudaCompat_INCLUDE="$here/Programs.cmake" \
  -DCMAKE_CXX_FLAGS=-Wa,-mbig-obj -DCUDACOMPAT_WITH_LIBARCHIVE=OFF \
  -Dcudacompat_cli11_INCLUDE_DIR="$build/include" -Dcudacompat_json_INCLUDE_DIR="$build/include" \
  $compression
cmake --build "$build/$processor" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
