// The project's own cache variables that may choose its architectures, so that a fix can name one.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/model/image.hpp"

namespace cudacompat {

struct ProjectOption {
  std::string name;
  std::string value;
};

// The numbers in "80;90a-real", "8.0 9.0+PTX" or "sm_80". Empty unless every word has one.
std::set<int> architectures_in(std::string_view value);
std::set<int> architectures_in(const std::vector<Image>& images);
bool is_named_for_architectures(std::string_view name);

// The option that holds these architectures, or the switch that is on for them.
std::optional<ListOrigin> origin_among(const std::vector<ProjectOption>& options,
                                       const std::set<int>& architectures);
// The option that the user has named, which is a list or one of several switches.
ListOrigin declared_origin(const std::vector<ProjectOption>& options, const std::string& name);

}  // namespace cudacompat
