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

// In the order of the command line, since nvcc keeps the last -arch.
struct FlagChoice {
  std::vector<std::string> folder_arch_flags;  // from CMAKE_CUDA_FLAGS
  std::optional<std::string> architectures;    // CUDA_ARCHITECTURES, unless that is off
  FlagKinds flags;
  bool in_doubt = false;  // something that only the build knows might change the images

  bool has_raw_flags() const { return !folder_arch_flags.empty() || !flags.arch.empty(); }
  // Equal for choices that make the same images.
  std::string key() const;
};

struct SourceFlags {
  FlagChoice choice;
  std::string first_source;  // empty for the sources that have no architecture flags of their own
};

struct TargetFlags {
  bool has_cuda_sources = false;
  bool makes_bare_images = false;    // PTX, cubins or fatbins, which a program loads by hand
  bool has_unseen_code = false;      // it may get device code in a way that only the build shows
  std::vector<SourceFlags> sources;  // none if only the build can tell
  std::string flags_place;           // where raw architecture flags come from, if there are any
};

// What a target would get from the folder alone.
FlagChoice folder_choice(const Request& request, const Record& folder);

class FlagReader {
 public:
  FlagReader(const Request& request, const TargetGraph& graph);
  TargetFlags read(size_t target) const;

 private:
  struct Options {
    std::vector<std::string> items;  // a SHELL: group is one
    bool sets_architectures = false;
    bool in_doubt = false;
  };

  struct Interface {
    Options cuda;
    bool makes_cxx_cuda = false;
    bool passes_on_cuda_sources = false;
  };

  Options options_of(const Record& record, const char* name, const char* language = "CUDA") const;
  void add_flags(FlagChoice& choice, const Record& owner,
                 const std::vector<std::string>& options) const;
  FlagChoice shared_choice(size_t index, const TargetGraph::Closure& used,
                           std::string& flags_place) const;
  bool compiles_cxx_as_cuda(const DescribedTarget& target, const TargetGraph::Closure& used) const;
  bool leaves_doubt(const FlagChoice& choice, const TargetGraph::Closure& used) const;
  const FlagChoice& choice_of(const Record& folder) const;

  const Request& request_;
  const TargetGraph& graph_;
  std::vector<Interface> interfaces_;  // of each target
  mutable std::map<const Record*, FlagChoice> folder_choices_;
};

}  // namespace cudacompat
