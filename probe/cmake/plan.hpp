// What the configure learned about a project. The probe build and the tests read it, on this
// machine or on another, and never ask CMake again.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/fleet/targets.hpp"
#include "probe/cmake/request/record.hpp"
#include "probe/toolkit/compiler.hpp"

namespace cudacompat {

// The project's settings, under CMake's names for them.
struct Project {
  Record settings;

  std::filesystem::path kernel_source(const std::string& name) const;
  bool is_cross_compiling() const { return settings.is_on("CMAKE_CROSSCOMPILING"); }
  Os target_os() const;
  int own_bits() const { return settings.number("CMAKE_SIZEOF_VOID_P") == 4 ? 32 : 64; }
};

// One call of cudacompat_check(), under the names of its keywords.
struct Check {
  Record keywords;
  std::set<std::string> targets;  // that it covers

  bool requires_gpu() const { return keywords.is_on("REQUIRE_GPU"); }
  bool requires_bits(int bits, const Project& project) const;
  std::vector<std::string> allow_partial() const { return keywords.list("ALLOW_PARTIAL"); }
  TargetOptions where(const Project& project) const;
  bool allows_partial(const std::string& target) const;
  bool covers(const std::string& target) const { return targets.count(target) != 0; }
  // ARCHITECTURES, expanded. Throws InputError.
  std::optional<ArchList> intended(Version toolkit) const;
};

// One distinct way in which the project calls the CUDA compiler.
struct FlagSet {
  ArchList list;  // expanded
  std::vector<Image> images;
  std::vector<std::string> flags;         // that matter to a probe, less the architectures
  std::vector<std::string> folder_flags;  // the rest, for a probe that does not build without
};

struct SourceGroup {
  size_t flag_set = 0;
  bool narrowed = false;
  std::string first_source;  // if it has flags of its own
};

struct PlannedTarget {
  std::string name;
  std::vector<SourceGroup> groups;  // none if only the build can tell
  ListOrigin origin;
  bool is_library = false;
  bool excluded_from_all = false;
  bool has_cuda = true;  // TARGETS may name one that only links CUDA code
  bool is_real = true;   // not the stand-in for a project without CUDA targets
};

struct Plan {
  Project project;
  CudaCompiler compiler;
  std::vector<Arch> compiler_targets;
  std::string host_compiler;
  std::vector<std::pair<std::string, std::string>> environment;  // for the compiler
  std::vector<Check> checks;
  std::vector<FlagSet> flag_sets;
  std::vector<size_t> probed;  // the flag sets of checked targets, the most used first
  std::vector<PlannedTarget> targets;

  bool requires_bits(int bits) const;
  bool is_checked(const PlannedTarget& target) const;
  // Those whose flags are known, of one check or of all.
  std::vector<const PlannedTarget*> checked_targets(const Check* check = nullptr) const;
  const PlannedTarget* find_target(const std::string& name) const;
  Code code_of(const FlagSet& flag_set, std::string subject) const;
  Code code_of(const PlannedTarget& target) const;
};

std::string write_plan(const Plan& plan);
// Throws InputError.
Plan read_plan(const std::filesystem::path& work);

}  // namespace cudacompat
