// Container images as `docker save` and OCI tools store them, in an archive or a folder.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "matrix/model/container_image.hpp"
#include "probe/place/place.hpp"

namespace cudacompat {

using Variables = std::map<std::string, std::string>;

struct StoredImage {
  std::string tag;                  // empty if it has none
  std::vector<std::string> layers;  // their paths in the place, from the bottom up
  Variables environment;
};

// Empty if the folder is no image. Of one image for several processors, this machine's is taken.
// Throws FormatError.
std::vector<StoredImage> images_in(const Place& place, const std::string& folder);

// What NVIDIA's container toolkit would see in a root with these variables.
ContainerImage describe_container(const Place& root, const Variables& environment,
                                  const ReadRequest& request);

}  // namespace cudacompat
