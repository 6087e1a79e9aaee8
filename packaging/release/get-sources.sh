#!/usr/bin/env bash
# Usage: get-sources.sh FOLDER
# Unpacks the distribution's source package of each library into FOLDER/<name>, unless FOLDER exists.
# A release thus links the versions that the tests ran with, and has their security patches.
set -euo pipefail

declare -A packages=(
  [cli11]=cli11 [json]=nlohmann-json3 [zstd]=libzstd [lz4]=lz4 [libarchive]=libarchive
  [zlib]=zlib [bzip2]=bzip2 [xz]=xz-utils [isal]=libisal
)
folder=$(realpath -m "${1:?usage: get-sources.sh FOLDER}")
[[ ! -d $folder ]] || exit 0

work=$folder.partial
rm -rf "$work"
mkdir -p "$work"/{sources.list.d,lists/partial,unpacked}
cd "$work"

# The system's own archives, read as source archives, with all state kept here. It needs no root.
for list in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
  [[ ! -f $list ]] ||
    sed -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$list" >"sources.list.d/${list##*/}"
done
apt_here() {
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources.list.d" \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

echo "Downloading the sources of ${packages[*]}"
apt_here update
apt_here source --download-only --only-source "${packages[@]}" >/dev/null
for name in "${!packages[@]}"; do
  # apt has checked the files against the archive's signature.
  dpkg-source -q --no-check --no-copy --extract "${packages[$name]}"_*.dsc "unpacked/$name" >/dev/null
done
mv unpacked "$folder"
rm -rf "$work"
