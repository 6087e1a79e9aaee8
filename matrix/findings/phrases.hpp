// Wording that several findings share.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"
#include "matrix/rules/target_gpus.hpp"

namespace cudacompat {

// "NVIDIA H100 (compute capability 9.0)".
std::string describe(const Gpu& gpu);
// "580.178.04, which supports CUDA 13.0".
std::string describe(const Driver& driver);
// "550.54.14", "CUDA 12.4" or "any".
std::string short_name(const Driver& driver);
// "driver 595.45.04 or newer".
std::string driver_or_newer(const Driver& driver);
// "CUDA 12.8 to 12.9", "CUDA 13.0 and newer". The toolkits are in order and not empty.
std::string describe_toolkits(const std::vector<Version>& toolkits);
// "sm_80, compute_80".
std::string describe(const std::vector<Image>& images);
// "75;80 with CUDA 13.2": the code's list, or else what the unit holds.
Fact built_for(const Code& code, const Unit* unit);
// "Tesla V100 (7.0), Ampere (8.6)", without repeats and cut to a line or two.
std::string gpu_names(const std::vector<TargetGpu>& gpus);
// "130 hosts" and their names; nothing if the machines have none.
std::optional<Fact> hosts_fact(const std::vector<const Machine*>& machines);
// "1.9 GiB", "35 MiB".
std::string describe_size(std::uint64_t bytes);
// A file without the package, image or toolkit that it lies in.
std::string brief_name(const Code& code);
// "torch 2.8.0" for a file that an installer put there, and else the file or target itself.
std::string owner_of(const Code& code);

}  // namespace cudacompat
