#!/usr/bin/env bash
# Usage: check-symbols.sh PROGRAM GLIBC
# Fails, with each reason, unless PROGRAM needs nothing but that release of the C library.
set -euo pipefail
program=${1:?usage: check-symbols.sh PROGRAM GLIBC}
glibc=${2:?usage: check-symbols.sh PROGRAM GLIBC}

description=$(LC_ALL=C readelf --wide --dynamic --version-info --program-headers "$program")
faults=()

for library in $(sed -n 's/.*Shared library: \[\(.*\)\]/\1/p' <<<"$description"); do
  [[ $library =~ ^(lib(c|m|dl|pthread|rt)|ld-linux-[a-z0-9-]+)\.so ]] || faults+=("needs $library")
done
for version in $(sed -n 's/.*  Name: \([^ ]*\)  Flags: .*/\1/p' <<<"$description" | sort -u); do
  [[ $version == GLIBC_[0-9]* ]] && printf '%s\n' "$version" "GLIBC_$glibc" | sort -CV ||
    faults+=("needs the symbol version $version, which glibc $glibc lacks")
done
[[ ! $description =~ \((RPATH|RUNPATH)\) ]] || faults+=("has a library search path")
! grep -q 'GNU_STACK.* RWE ' <<<"$description" || faults+=("has an executable stack")

for fault in "${faults[@]}"; do echo "$program $fault" >&2; done
((${#faults[@]} == 0))
