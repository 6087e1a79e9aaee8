// Where a target's architecture list really comes from, so that a fix changes it there.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "probe/cmake/plan.hpp"
#include "probe/cmake/request/request.hpp"

namespace cudacompat {

// The cache entries that are named as if they chose architectures, or that ARCH_VARIABLE names.
std::vector<ProjectOption> architecture_options(const Request& request,
                                                const std::vector<Check>& checks);

class OriginFinder {
 public:
  OriginFinder(const Request& request, const std::vector<ProjectOption>& options)
      : request_(request), options_(options) {}

  // For a value of CUDA_ARCHITECTURES.
  ListOrigin of_list(const Record& folder, const std::string& list, const std::string& target);
  // For raw flags, which stand in `place`.
  ListOrigin of_flags(const Record& folder, const ArchList& made, const std::string& place) const;

 private:
  ListOrigin find_origin(const Record& folder, const std::string& list) const;
  std::optional<ListOrigin> feeding_option(const Record& folder, const std::string& list,
                                           bool may_be_unset) const;

  const Request& request_;
  const std::vector<ProjectOption>& options_;
  std::map<std::pair<const Record*, std::string>, ListOrigin> known_;
};

// Whether the target's list is the one that CMake filled in because none was given.
bool has_default_list(const Request& request, const DescribedTarget& target, Arch compiler_default);
// The list given with -D, if the project overrides it with one that lacks part of it.
std::optional<ArchList> overridden_list(const Request& request, const ArchList& effective);

}  // namespace cudacompat
