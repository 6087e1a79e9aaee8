// What the configure learned about a project. The probe build and the tests read it, on this
// machine or on another, and never ask CMake again.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/cmake/project_options.hpp"
#include "probe/fleet/targets.hpp"
#include "probe/launch/launcher.hpp"
#include "probe/launch/probe_compiler.hpp"

namespace cudacompat {

// One call of cudacompat_check().
struct Check {
  TargetOptions where;
  std::optional<ArchList> intended;  // ARCHITECTURES, expanded
  bool requires_gpu = false;
  bool is_strict = false;
  bool tries_opengl = false;
  std::vector<int> bits;  // the widths that must work
  std::vector<std::string> allow_partial;
  std::vector<std::string> exclude;
  std::vector<std::string> files;         // as given, since only the generator can evaluate them
  std::vector<std::string> file_folders;  // where a relative one is looked for, in turn
  std::string arch_variable;
  std::vector<std::string> named_targets;
  std::set<size_t> targets;  // that it covers, as indices into Plan::targets
};

struct SourceGroup {
  size_t flag_set = 0;
  bool narrowed = false;
  std::string first_source;  // if it has flags of its own
};

struct PlannedTarget {
  enum class Kind {
    linked,   // a program, shared library or module
    archive,  // a static library
    objects,
    images,      // PTX, cubins or fatbins
    external,    // all that an ExternalProject builds
    list_alone,  // the stand-in for a project without CUDA targets
  };

  std::string name;
  Kind kind = Kind::linked;
  bool has_cuda_sources = false;
  bool has_unseen_code = false;  // that only the build shows
  bool is_named = false;         // in TARGETS
  bool excluded_from_all = false;
  std::vector<SourceGroup> groups;  // of the CUDA sources whose flags are known
  ListOrigin origin;
  bool left_at_default = false;
  std::optional<ArchList> overridden;
  std::vector<size_t> links;         // the targets with CUDA code that it links, at any depth
  std::vector<size_t> libraries;     // the same among Plan::libraries
  std::vector<size_t> shared_links;  // the project's shared libraries that it links, of any kind
  std::string external_folder;

  bool may_have_code() const { return has_cuda_sources || has_unseen_code; }
};

// A library with something of CUDA in it that was on disk before the build.
struct PrebuiltLibrary {
  std::string path;
  std::string imported_as;  // the name of its target, if it has one

  // The name under which the check's ALLOW_PARTIAL or EXCLUDE knows it, and else the file's.
  std::string name_for(const Check& check) const;
};

struct Plan {
  std::optional<CompilerSetup> compiler;  // if CUDA is enabled
  Launcher launcher;
  bool is_cross_build = false;
  bool override_fails = false;
  std::vector<std::string> configurations;
  std::vector<Check> checks;
  std::vector<FlagSet> flag_sets;
  std::vector<size_t> probed;  // the flag sets of checked targets, the most used first
  std::vector<PlannedTarget> targets;
  std::vector<PrebuiltLibrary> libraries;
  std::vector<ProjectOption> options;

  bool requires_bits(int bits) const;
  bool is_strict() const;
  bool is_checked(size_t target) const;
  std::optional<size_t> find_target(const std::string& name) const;

  // A probe's code.
  Code code_of(const FlagSet& flag_set, std::string subject) const;
  // As its flags foretell it, with a unit for each of its groups.
  Code code_of(const PlannedTarget& target) const;
  // Of each target that has groups, in order. Those that the check leaves out are background.
  std::vector<Code> codes_for(const Check& check) const;
};

std::string write_plan(const Plan& plan);
// Throws InputError.
Plan read_plan(const std::filesystem::path& work);

}  // namespace cudacompat
