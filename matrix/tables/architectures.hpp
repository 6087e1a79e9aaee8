// Compute capabilities, and the toolkits and drivers that know each.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "matrix/model/arch.hpp"
#include "matrix/model/machine.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

// Below this, a bare number is likelier a major version that lost its ".0" than a capability 1.x.
constexpr int first_undotted_capability = 20;

struct Architecture {
  Capability capability;
  std::string_view generation;
  Version first_toolkit;
  std::optional<Version> last_toolkit;
  std::optional<int> last_branch;  // of the driver
  bool tegra = false;
  std::optional<Version> first_specific_toolkit;  // the "a" target
  std::optional<Version> first_family_toolkit;    // the "f" target
};

// By rising capability.
const std::vector<Architecture>& architectures();
// Null for a capability that the table lacks.
const Architecture* find_architecture(Capability capability);
bool is_tegra(Capability capability);

// Nothing where the tables cannot say: a target and a toolkit that are both newer than they are.
std::optional<bool> toolkit_supports(Version toolkit, Arch arch);
// Whether the toolkit is known, and newer than the last one for this GPU.
bool is_dropped_by(std::optional<Version> toolkit, Capability gpu);
// The released toolkits that can build a target, oldest first.
std::vector<Version> toolkits_supporting(Arch arch);
// Thor is 101 up to CUDA 12.9 and 110 from 13.0. Gives the other number.
std::optional<Arch> renamed_arch(Arch arch);
// What nvcc builds when it is given no architecture.
Arch default_arch(Version toolkit);
// The last driver branch for a GPU; nothing while it is still supported.
std::optional<int> last_branch_for(const Gpu& gpu, Os os);

// Whether the driver is from before the GPU's architecture. False for a driver that is not known.
bool driver_predates(const Driver& driver, const Gpu& gpu);
// Whether the driver is of a branch after the GPU's last. False for a driver that is not known.
bool driver_has_dropped(const Driver& driver, const Gpu& gpu, Os os);
// The first Linux branch that lists the board, going by its name, where that is later than the
// first for its architecture. An older driver may still load.
std::optional<int> first_branch_listing(const Gpu& gpu);

}  // namespace cudacompat
