// What a container image asks of the host, and what it brings in place of the host's driver.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/version.hpp"

namespace cudacompat {

struct ImageRequirement {
  std::string variable;  // such as NVIDIA_REQUIRE_CUDA
  std::string condition;
};

// A forward-compatibility driver (cuda-compat).
struct CompatDriver {
  std::string folder;
  DriverVersion version;
  std::vector<int> host_branches;  // that it says it serves; empty if it does not say
  bool always_loaded = false;      // on the image's own search path, whatever the host has
};

struct ContainerImage {
  std::string name;
  std::vector<ImageRequirement> requirements;
  std::optional<CompatDriver> compat;
  std::string stub_folder;  // set if the toolkit's stub comes before the host's driver
};

}  // namespace cudacompat
