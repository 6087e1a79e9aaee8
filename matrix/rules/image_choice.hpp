// Which image the driver takes from one unit, and whether it can then load it.
#pragma once

#include <optional>
#include <vector>

#include "matrix/rules/assessment.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

struct Choice {
  const Image* image = nullptr;  // points into the images given; also set if it cannot be loaded
  Cause obstacle = Cause::no_image;
  Version cuda_needed;       // the oldest driver, by its CUDA version, that loads the image
  bool unconfirmed = false;  // NVIDIA's linker accepts the pair, but no launch has shown it
};

// An unknown driver is taken to be new enough.
Choice choose_image(const std::vector<Image>& images, std::optional<Version> toolkit,
                    Capability gpu, const Driver& driver = {}, const JitSettings& jit = {});
// The same, with all that is known of the target.
Choice choose_image(const std::vector<Image>& images, std::optional<Version> toolkit,
                    const TargetGpu& target);

}  // namespace cudacompat
