#include "probe/cmake/request/target_graph.hpp"

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

// The names in $<TARGET_OBJECTS:name> items, as a list.
std::string object_libraries(const Record& properties) {
  std::string names;
  for (const std::string& source : properties.list("computed_sources")) {
    std::string_view name = source;
    if (strip_prefix(name, "$<TARGET_OBJECTS:") && strip_suffix(name, ">"))
      names += concat(';', name);
  }
  return names;
}

}  // namespace

TargetGraph::TargetGraph(const Request& request)
    : targets_(request.targets),
      compiler_id_(request.project.text("CMAKE_CUDA_COMPILER_ID")),
      nodes_(request.targets.size()) {
  for (size_t i = 0; i < nodes_.size(); ++i) index_of_.emplace(request.targets[i].name(), i);
  for (const DescribedTarget& target : request.targets) {
    const auto real = find(target.properties.text("ALIASED_TARGET"));
    if (real) index_of_[target.name()] = *real;
  }
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const Record& properties = request.targets[i].properties;
    const std::string own = properties.text("LINK_LIBRARIES");
    const std::string passed_on = properties.text("INTERFACE_LINK_LIBRARIES");
    Node& node = nodes_[i];
    node.own = edges(node, own, false);
    node.passed_on = edges(node, passed_on, false);
    node.linked = edges(node, concat(own, ';', passed_on, object_libraries(properties)), true);
  }
}

std::optional<size_t> TargetGraph::find(const std::string& name) const {
  const auto found = index_of_.find(name);
  if (found == index_of_.end()) return std::nullopt;
  return found->second;
}

TargetGraph::Closure TargetGraph::used_by(size_t target) const {
  return follow(nodes_[target].own, &Node::passed_on);
}

TargetGraph::Closure TargetGraph::linked_by(size_t target) const {
  return follow({{target}}, &Node::linked);
}

Evaluated TargetGraph::evaluate_property(const Record& record, std::string_view name,
                                         const char* language) const {
  const std::string text = record.text(name);
  if (text.empty()) return {};
  ExpressionContext for_language = context(false);
  for_language.language = language;
  return evaluate(text, for_language);
}

ExpressionContext TargetGraph::context(bool linking) const {
  return {compiler_id_, linking, [this](const std::string& target, const std::string& name) {
            return interface_of(target, name);
          }};
}

std::optional<std::string> TargetGraph::interface_of(const std::string& target,
                                                     const std::string& name) const {
  const auto index = find(target);
  if (!index) return std::nullopt;
  if (name == "INTERFACE_LINK_LIBRARIES") return targets_[*index].properties.text(name);
  if (name != "INTERFACE_COMPILE_OPTIONS" && name != "INTERFACE_INCLUDE_DIRECTORIES")
    return std::nullopt;
  // These two take in the interfaces of what the target links.
  const Closure passed_on = follow({{*index}}, &Node::passed_on);
  if (!passed_on.possible.empty()) return std::nullopt;
  std::string text;
  for (const size_t other : passed_on.targets) text += targets_[other].properties.text(name) + ';';
  return text;
}

TargetGraph::Closure TargetGraph::edges(Node& node, const std::string& text, bool linking) const {
  Evaluated links = evaluate(text, context(linking));
  Closure edges;
  for (const std::string& name : node.names.emplace_back(std::move(links.items))) {
    if (const auto target = find(name)) {
      edges.targets.push_back(*target);
    } else if (!starts_with(name, "::@")) {  // CMake's mark for a link made in another folder
      edges.others.push_back(&name);
    }
  }
  for (const std::string& expression : links.undecided) {
    for (const std::string& word : split(replace_all(expression, ">:", ">"), "$<>,;")) {
      if (const auto target = find(word)) edges.possible.push_back(*target);
    }
  }
  return edges;
}

TargetGraph::Closure TargetGraph::follow(const Closure& start, Closure Node::*next) const {
  Closure found;
  std::vector<bool> seen(nodes_.size());
  std::vector<size_t> doubtful = start.possible;
  const auto reach = [&](const std::vector<size_t>& targets, std::vector<size_t>& into) {
    for (const size_t target : targets) {
      if (!seen[target]) into.push_back(target);
      seen[target] = true;
    }
  };
  found.others = start.others;
  reach(start.targets, found.targets);
  for (size_t i = 0; i < found.targets.size(); ++i) {
    const Closure& edges = nodes_[found.targets[i]].*next;
    reach(edges.targets, found.targets);
    append(doubtful, edges.possible);
    append(found.others, edges.others);
  }
  reach(doubtful, found.possible);
  for (size_t i = 0; i < found.possible.size(); ++i) {
    const Closure& edges = nodes_[found.possible[i]].*next;
    reach(edges.targets, found.possible);
    reach(edges.possible, found.possible);
  }
  return found;
}

bool may_be_unseen_library(const std::string& item) {
  std::string_view name = item;
  strip_prefix(name, "-l");
  for (const char* harmless : {"CUDA::", "Threads::", "OpenMP::", "MPI::", "-"}) {
    if (starts_with(name, harmless)) return false;
  }
  for (const char* harmless : {"m", "dl", "rt", "pthread", "cuda", "cudadevrt", "culibos"}) {
    if (name == harmless) return false;
  }
  return name.find_first_of("/\\") == name.npos && find_nvidia_library(name) == nullptr;
}

}  // namespace cudacompat
