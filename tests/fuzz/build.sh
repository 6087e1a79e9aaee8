#!/bin/sh
# Usage: build.sh BUILD_FOLDER
# Builds the fuzz targets under ASan and UBSan.
set -eu

command -v clang++ >/dev/null || { echo "missing package: clang" >&2; exit 77; }
flags="-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover"
cmake -S "$(dirname "$0")/../.." -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Fuzz \
  -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$flags" \
  -DCUDACOMPAT_BUILD_TESTS=ON -DCUDACOMPAT_BUILD_FUZZERS=ON
cmake --build "$1" --target fuzzers --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
