# Installs what is missing. Debian packages go into the system; everything else stays under $tools.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${CUDACOMPAT_TEST_TOOLKITS:-$root/build/toolkits}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

need_debian() {
  local missing=() package
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python FOLDER REQUIREMENT...
need_python() {
  local folder=$tools/$1
  shift
  [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]] || return 0
  need_debian python3 python3-venv ca-certificates
  echo "Installing $*"
  python3 -m venv "$folder"
  "$folder/bin/pip" install -q --disable-pip-version-check "$@"
  echo "$*" >"$folder/installed"
}

need_micromamba() {
  ! command -v micromamba >/dev/null || return 0
  echo "CUDA toolkits and other tools come from conda-forge: put micromamba on PATH, and try again." >&2
  exit 1
}

# need_conda FOLDER PACKAGE...
need_conda() {
  local folder=$tools/$1
  shift
  [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]] || return 0
  need_micromamba
  echo "Installing $*"
  local verb=create
  [[ ! -d $folder/conda-meta ]] || verb=install
  micromamba "$verb" -y -q -p "$folder" --override-channels -c conda-forge "$@"
  echo "$*" >"$folder/installed"
}

# need_toolkit VERSION [PACKAGE...]
need_toolkit() {
  need_conda "$1" "cuda-version=$1" cuda-nvcc-impl cuda-nvcc-tools cuda-cudart-dev \
    cuda-cudart-static "${@:2}"
}

# Puts CUDA 13.0 on PATH.
need_default_toolkit() {
  [[ $(nvcc --version 2>/dev/null) != *"release 13.0,"* ]] || return 0
  need_toolkit 13.0 libcublas-dev libcurand-dev
  PATH=$tools/13.0/bin:$PATH
}

need_build_tools() {
  need_debian g++ cmake ninja-build libcli11-dev nlohmann-json3-dev libzstd-dev liblz4-dev \
    libarchive-dev libisal-dev
  if ! cmake --version | grep -Eq 'version (3\.(2[5-9]|[3-9][0-9])|[4-9]\.)'; then
    need_conda cmake-3.31 cmake=3.31
    PATH=$tools/cmake-3.31/bin:$PATH
  fi
}

# Arguments go to the build, as in: --target cudacompat
# shellcheck disable=SC2120
build_with_tests() {
  local generator=(-G Ninja)
  [[ ! -f $root/build/CMakeCache.txt ]] || generator=()
  cmake -S "$root" -B "$root/build" "${generator[@]}" -DCUDACOMPAT_BUILD_TESTS=ON
  cmake --build "$root/build" --parallel "$(nproc)" "$@"
}
