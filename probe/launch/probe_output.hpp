#pragma once

#include <optional>
#include <vector>

#include "matrix/model/machine.hpp"
#include "probe/machine/launch.hpp"
#include "probe/system/process.hpp"

namespace cudacompat {

// What a probe program from kernels/ printed.
struct ProbeOutput {
  std::optional<Version> driver_cuda;  // nothing if the process found no driver
  int start_error = 0;
  std::vector<Gpu> gpus;
  Launches kernel;  // its `failure` also says if the program did not reach its end

  // Nothing if there was no driver to give one.
  std::optional<int> driver_error() const {
    return driver_cuda ? std::optional(start_error) : std::nullopt;
  }
};

ProbeOutput read_probe_output(const ProcessResult& result);

}  // namespace cudacompat
