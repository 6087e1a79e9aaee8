// Works out the flags with which CMake will compile each CUDA source.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "probe/cmake/request/flag_kinds.hpp"
#include "probe/cmake/request/request.hpp"
#include "probe/cmake/request/target_graph.hpp"

namespace cudacompat {

struct FlagChoice {
  std::optional<std::string> architectures;  // CUDA_ARCHITECTURES, unless that is off
  FlagKinds flags;

  // Equal for choices that make the same images.
  std::string key() const;
};

struct SourceFlags {
  FlagChoice choice;
  std::string first_source;  // empty for the sources that have no architecture flags of their own
};

struct TargetFlags {
  bool has_cuda = false;
  std::vector<SourceFlags> sources;  // none if only the build can tell
  std::string flags_place;           // where raw architecture flags come from, if there are any
};

// What a target would get from the folder alone.
FlagChoice folder_choice(const Record& folder);

class FlagReader {
 public:
  FlagReader(const Request& request, const TargetGraph& graph);
  TargetFlags read(size_t target) const;

 private:
  struct Options {
    FlagKinds flags;
    bool in_doubt = false;  // an expression that is not decided yet might change the images
  };

  Options options_of(const Record& record, const char* options_name) const;
  bool leaves_doubt(const FlagChoice& choice, const TargetGraph::Closure& used) const;
  // CMake does not reveal the flags that add_definitions() passes to a folder and those below it.
  bool has_unseen_flags(const Record& folder) const;

  const Request& request_;
  const TargetGraph& graph_;
  std::vector<Options> interfaces_;  // of each target
  std::vector<bool> passes_on_cuda_sources_;
  mutable std::map<const Record*, bool> unseen_flags_;
};

}  // namespace cudacompat
