#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// Collects machines, and keeps one record for all those that no check could tell apart.
class MachineGroups {
 public:
  void add(Machine machine);
  // In order of first appearance, each with its hosts in natural order.
  std::vector<Machine> finish() &&;

 private:
  std::vector<Machine> groups_;
  std::unordered_map<std::string, size_t> places_;
};

}  // namespace cudacompat
