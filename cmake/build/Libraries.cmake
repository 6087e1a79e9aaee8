# The libraries that the tool links, one row each.
#
#   HEADER, LIBRARY  what to look for on the system
#   APT, DNF, CONDA  the package that holds them
#   URL, SHA256      the release to download otherwise
#   NOTICE           the file of that release that must accompany a program which links it
function(cudacompat_declare_library name)
  set(
    fields
    HEADER
    LIBRARY
    APT
    DNF
    CONDA
    URL
    SHA256
    NOTICE
  )
  cmake_parse_arguments(PARSE_ARGV 1 row "" "${fields}" "")
  foreach(field IN LISTS fields)
    set(library.${name}.${field} "${row_${field}}" PARENT_SCOPE)
  endforeach()
endfunction()

# gersemi: off
cudacompat_declare_library(cli11
  HEADER CLI/CLI.hpp APT libcli11-dev DNF cli11-devel CONDA cli11 NOTICE LICENSE
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.2.tar.gz
  SHA256 f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
cudacompat_declare_library(json
  HEADER nlohmann/json.hpp APT nlohmann-json3-dev DNF json-devel CONDA nlohmann_json
  NOTICE LICENSE.MIT
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
cudacompat_declare_library(zstd
  HEADER zstd.h LIBRARY zstd APT libzstd-dev DNF libzstd-devel CONDA zstd NOTICE LICENSE
  URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  SHA256 eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
cudacompat_declare_library(lz4
  HEADER lz4.h LIBRARY lz4 APT liblz4-dev DNF lz4-devel CONDA lz4-c NOTICE lib/LICENSE
  URL https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz
  SHA256 537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b)
cudacompat_declare_library(libarchive
  HEADER archive.h LIBRARY archive APT libarchive-dev DNF libarchive-devel CONDA libarchive
  NOTICE COPYING
  URL https://github.com/libarchive/libarchive/releases/download/v3.8.9/libarchive-3.8.9.tar.xz
  SHA256 888c934f9d95648ecb9163dc8e23ab80a476ecb81a8f1154704a227b5b676dde)
cudacompat_declare_library(zlib
  HEADER zlib.h LIBRARY z APT zlib1g-dev DNF zlib-devel CONDA zlib NOTICE README
  URL https://github.com/madler/zlib/releases/download/v1.3.2/zlib-1.3.2.tar.gz
  SHA256 bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)
cudacompat_declare_library(bzip2
  HEADER bzlib.h LIBRARY bz2 APT libbz2-dev DNF bzip2-devel CONDA bzip2 NOTICE LICENSE
  URL https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz
  SHA256 ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269)
cudacompat_declare_library(xz
  HEADER lzma.h LIBRARY lzma APT liblzma-dev DNF xz-devel CONDA liblzma-devel NOTICE COPYING
  URL https://github.com/tukaani-project/xz/releases/download/v5.8.3/xz-5.8.3.tar.xz
  SHA256 fff1ffcf2b0da84d308a14de513a1aa23d4e9aa3464d17e64b9714bfdd0bbfb6)
cudacompat_declare_library(isal
  HEADER isa-l/igzip_lib.h LIBRARY isal APT libisal-dev DNF isa-l-devel CONDA isa-l NOTICE LICENSE
  URL https://github.com/intel/isa-l/archive/refs/tags/v2.31.1.tar.gz
  SHA256 e1d5573a4019738243b568ab1e1422e6ab7557c5cae33cc8686944d327ad6bb4)
# gersemi: on
