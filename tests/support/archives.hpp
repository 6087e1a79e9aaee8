// Packs folders with the usual programs. Each function returns the path of what it made.
#pragma once

#include <string>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {

// The name's ending picks the kind: .whl, .zip, .conda, .deb, .tar, or .tar with .gz, .bz2, .xz or
// .zst. Members are in the order of their names.
std::string pack(const std::string& path, const std::string& folder);
// The folder in every kind of package.
Texts pack_in_every_way(const std::string& folder);

// What `docker save` writes, with its OCI index. Each layer is a folder, and the lowest is first.
std::string container_image(const std::string& path, const Texts& environment, const Texts& layers);
// The older form, with uncompressed layers and no index.
std::string legacy_container_image(const std::string& path, const Texts& environment,
                                   const std::string& layer);

}  // namespace cudacompat::test
