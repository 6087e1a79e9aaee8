# For rattler-build, with --experimental for load_from_file; `scripts/release conda` runs it.
context:
  version: ${{ ((load_from_file("../../CMakeLists.txt") | split("\n  VERSION "))[1] | split("\n"))[0] }}

package:
  name: cudacompat
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    # A conda package links the environment's shared libraries, so that their fixes reach it.
    - >-
      cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCUDACOMPAT_PREFER_STATIC=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - ninja
  host:
    - cli11
    - nlohmann_json
    - zstd
    - lz4-c
    - libarchive
    - isa-l

tests:
  - package_contents:
      bin: [cudacompat, cudacompat-matrix]
      files: [share/cmake/CudaCompat/CudaCompatConfig.cmake]
  - requirements:
      run: [cmake, ninja, python >=3.11]
    script:
      - cudacompat check --archs 90 --toolkit 12.9 --gpu H100 --driver 580
      - cudacompat-matrix --help
      - printf '.version 8.0\n.target sm_80\n.address_size 64\n' > kernel.ptx
      - python -m zipfile --create kernel.whl kernel.ptx
      - cudacompat inspect kernel.whl | grep compute_80
      - printf 'cmake_minimum_required(VERSION 3.25)\nproject(p NONE)\n' > CMakeLists.txt
      - echo 'find_package(CudaCompat ${{ version }} EXACT REQUIRED)' >> CMakeLists.txt
      - cmake -S . -B build -G Ninja

about:
  summary: Tells whether a CUDA build will run on a machine, and the cheapest fix if not
  license: Apache-2.0
  license_file: LICENSE
