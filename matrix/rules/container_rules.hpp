// What NVIDIA's container toolkit does with an image on a host: it refuses to start one whose
// requirements fail, and may put the image's forward-compatibility driver in the host's place.
#pragma once

#include <optional>
#include <vector>

#include "matrix/rules/assessment.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

struct ContainerStart {
  TargetGpu inside;  // with the driver that programs in the container get
  std::vector<Problem> problems;
  Version cuda_needed;  // from which on every host driver meets the requirements
};

ContainerStart start_container(const ContainerImage& image, const TargetGpu& host);

}  // namespace cudacompat
