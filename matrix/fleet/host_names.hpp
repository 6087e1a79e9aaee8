#pragma once

#include <string>
#include <vector>

namespace cudacompat {

// Puts node9 before node10, and drops repeats.
void sort_hosts(std::vector<std::string>& hosts);

// Sorted hosts in Slurm's notation: "gpu[001-128,130], login1".
std::string host_ranges(const std::vector<std::string>& hosts);

// The hosts of a set such as "gpu[001-128,130],login1". Any other text, and a set of more than
// `most` hosts, is taken as one name.
std::vector<std::string> expand_hosts(const std::string& set, size_t most);

}  // namespace cudacompat
