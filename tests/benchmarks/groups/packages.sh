# $wheel, or else one made of cuRAND, and made-up wheels and container images.
# shellcheck shell=bash disable=SC2034,SC2154

if [[ -z $wheel ]]; then
  wheel=$PWD/curand.whl
  zip -qj "$wheel" "$(realpath "$toolkit"/lib*/libcurand.so | head -1)"
fi

heading "Packages and images"
# bsdtar inflates with zlib and checks each member's CRC, on one core.
statuses=01 compare "check ${wheel##*/}" "cudacompat check $(printf %q "$wheel") $h100" \
  "zlib inflating it on one core" "bsdtar -b 2048 -xOf $(printf %q "$wheel")" \
  "at most 0.5" "at most 256 MiB"
compare_with_a_tenth libraries 500 .whl "libraries in a wheel" "at most 256 MiB"
compare_with_a_tenth layers 100 .tar "layers of 1000 files in an image" "at most 256 MiB"
