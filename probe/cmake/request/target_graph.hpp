#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "probe/cmake/request/generator_expression.hpp"
#include "probe/cmake/request/request.hpp"

namespace cudacompat {

// Who links whom. Targets are indices into Request::targets.
class TargetGraph {
 public:
  struct Closure {
    std::vector<size_t> targets;
    std::vector<size_t> possible;            // only through an expression that is not decided yet
    std::vector<const std::string*> others;  // files, flags, and targets that only a subfolder sees
  };

  explicit TargetGraph(const Request& request);

  // Follows an alias.
  std::optional<size_t> find(const std::string& name) const;
  // The targets whose interface applies when `target` is compiled.
  Closure used_by(size_t target) const;
  // `target` and all whose code it holds or loads.
  Closure linked_by(size_t target) const;

  Evaluated evaluate_property(const Record& record, std::string_view name,
                              const char* language = "CUDA") const;

 private:
  struct Node {
    Closure own;        // LINK_LIBRARIES
    Closure passed_on;  // INTERFACE_LINK_LIBRARIES
    Closure linked;     // both, private links too, and objects taken as sources
    std::vector<std::vector<std::string>> names;  // which `others` point into
  };

  ExpressionContext context(bool linking) const;
  std::optional<std::string> interface_of(const std::string& target, const std::string& name) const;
  Closure edges(Node& node, const std::string& text, bool linking) const;
  Closure follow(const Closure& start, Closure Node::*next) const;

  const std::vector<DescribedTarget>& targets_;
  std::string compiler_id_;
  std::unordered_map<std::string, size_t> index_of_;
  std::vector<Node> nodes_;
};

// Whether a link item that is no target here may be an imported one that only a subfolder sees, or
// a library that the linker finds by name, and may hold CUDA code or set its flags.
bool may_be_unseen_library(const std::string& item);

}  // namespace cudacompat
