#!/usr/bin/env bash
# Usage: check-files.sh FOLDER PROCESSOR GLIBC SYSROOT
# Checks that the wheel, tarball and .deb in FOLDER hold the same tool, that it needs no more than
# that glibc, and that it works on the C library of SYSROOT, under emulation.
set -euo pipefail
files=$(realpath "$1") processor=$2 glibc=$3 sysroot=$4
here=$(cd "$(dirname "$0")" && pwd)
emulator=$(command -v "qemu-$processor")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

unzip -q "$files"/*.whl -d wheel
dpkg-deb --extract "$files"/*.deb deb
tar -xf "$files"/*.tar.gz --strip-components=1
cmp bin/cudacompat wheel/*.data/data/bin/cudacompat
cmp bin/cudacompat deb/usr/bin/cudacompat
"$here/check-symbols.sh" bin/cudacompat "$glibc"

# expect STATUS TEXT ARGUMENT...
# With no PATH, libarchive cannot hide a missing decompressor by running a program.
expect() {
  local status=0 output
  output=$(env -i PATH=/nonexistent "$emulator" -L "$sysroot" -E "LD_LIBRARY_PATH=$sysroot/lib64" \
    bin/cudacompat "${@:3}" 2>&1) || status=$?
  [[ $status != "$1" || $output != *"$2"* ]] || return 0
  printf 'cudacompat %s: expected status %s and "%s", got %s and:\n%s\n' \
    "${*:3}" "$1" "$2" "$status" "$output" >&2
  exit 1
}

expect 0 "verdict: pass" check --archs 90 --toolkit 12.9 --gpu H100 --driver 580
expect 1 "[ptx-too-new]" check --archs 80 --toolkit 13.2 --gpu H100 --driver 580

printf '.version 8.0\n.target sm_80\n.address_size 64\n.visible .entry kernel() { ret; }\n' >kernel.ptx
python3 -m zipfile --create kernel.whl kernel.ptx
for ending in gz bz2 xz zst; do tar -caf "kernel.tar.$ending" kernel.ptx; done
for package in kernel.whl kernel.tar.*; do expect 0 compute_80 inspect "$package"; done
echo "The $processor tool needs only glibc $glibc, runs on it, and opens every kind of package."
