// Reads CUDA_VISIBLE_DEVICES as the driver does.
#pragma once

#include <optional>
#include <string>

namespace cudacompat {

struct VisibleDevicesFault {
  enum Kind { empty, negative, repeated, no_such_gpu, unknown_uuid, quoted, unknown_word };
  Kind kind;
  std::string entry;  // the one at fault
};

// Why the value leaves none of `gpu_count` GPUs; nothing if its first entry may well name one. A
// UUID is taken to be unknown.
std::optional<VisibleDevicesFault> fault_in_visible_devices(const std::string& value,
                                                            size_t gpu_count);

// An empty value and -1 are the usual ways to keep a program off the GPU.
bool hides_on_purpose(const std::string& value);

}  // namespace cudacompat
