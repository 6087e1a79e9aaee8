// Where a target's architecture list really comes from.
#pragma once

#include <optional>
#include <string>

#include "matrix/model/report.hpp"
#include "probe/cmake/request/request.hpp"

namespace cudacompat {

// Of CMAKE_CUDA_ARCHITECTURES or TORCH_CUDA_ARCH_LIST, as a folder sees it.
ListOrigin origin_of_variable(const Request& request, const Record& folder,
                              const std::string& name);
// TORCH_CUDA_ARCH_LIST's, if that is what the raw flags were made from.
std::optional<ListOrigin> origin_in_pytorch(const Request& request, const Record& folder,
                                            const ArchList& from_flags);

// Whether the target's list is the one that CMake filled in because none was given.
bool has_default_list(const Request& request, const DescribedTarget& target, Arch compiler_default);
// The list given with -D, if the project overrides it with one that lacks part of it.
std::optional<ArchList> overridden_list(const Request& request, const ArchList& effective);

}  // namespace cudacompat
