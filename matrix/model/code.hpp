// The thing that is judged: a file, a CMake target or an architecture list, with what it holds and
// what it needs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/model/arch_list.hpp"
#include "matrix/model/container_image.hpp"
#include "matrix/model/image.hpp"
#include "matrix/model/needs.hpp"

namespace cudacompat {

// Where a unit comes from.
enum class UnitRole {
  own,
  dependency,      // a static library that was linked in
  narrowed,        // a source with narrower flags of its own
  device_runtime,  // the toolkit's libcudadevrt
  searched,        // a fatbin that is held as an array
  bare,            // a cubin or PTX outside any fatbin, which the program picks by hand
  nvidia,          // one of NVIDIA's static libraries
};

// A kernel that has no body in some image. Images are given by name, as in "sm_80".
struct KernelStub {
  std::uint32_t id = 0;  // a hash of its symbol
  std::string kernel;
  std::vector<std::string> without_body;
  std::vector<std::string> with_body;
  bool always_refuses = false;   // each instance of its template traps, in every image
  std::vector<int> named_archs;  // those that its symbol speaks of, such as 50 for gemm_sm50
};

// What the local driver said when it was given a unit.
struct DriverReply {
  static constexpr int crashed = -1;

  Capability gpu;
  int error = 0;
};

// Where a container lies in its file.
struct FileSpan {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

// Counts every container, the empty ones too.
struct ImageTotal {
  Image image;  // its size is the sum
  size_t count = 0;
};

// The driver picks one image from each unit: a fatbin container that holds code, or an arch list.
struct Unit {
  std::vector<Image> images;
  UnitRole role = UnitRole::own;
  std::string name;                  // archive member or source file, where known
  std::vector<std::string> kernels;  // demangled, without template arguments
  std::string library;               // the static library or target that it came from, if known
  std::vector<std::uint32_t> kernel_ids;  // sorted; they identify the unit in another release
  std::vector<KernelStub> stubs;
  FileSpan span;       // empty if it cannot be given to the driver
  FileSpan link_step;  // of relocatable code: the container that the device link made of it
  std::vector<DriverReply> replies;
};

// An optional library, such as CUPTI, is one that programs work without.
enum class Provenance { named, dependency, nvidia_library, nvidia_optional };

// Files that are released together.
struct Package {
  enum class Installer { none, pip, conda };

  std::string id;  // empty for a file that is in no folder, archive or environment
  Installer installer = Installer::none;
  std::string name;  // these two are set once it is installed
  std::string version;
};

// One set of flags that CMake passes for some of a target's sources.
struct RequestedImages {
  std::vector<Image> images;
  bool narrowed = false;
};

// What a project says about a target's list, to be compared with what the target holds.
struct ListExpectations {
  std::optional<ArchList> intended;  // ARCHITECTURES, expanded
  std::vector<RequestedImages> requested;
  bool requested_is_complete = true;  // false if some units may have been built with other flags
  std::string unusable_because;       // the list cannot be read, or the compiler refuses it
  std::optional<ArchList> guess;      // at what an unusable list was meant to be
  bool left_at_default = false;
  std::optional<ArchList> overridden;  // the list that was given with -D and has no effect
  bool override_fails = false;
};

struct Code {
  std::string subject;
  std::vector<Unit> units;  // empty for a file that only needs something, such as a runtime
  Provenance provenance = Provenance::named;
  std::optional<Version> toolkit;  // decides the oldest driver on which the runtime starts
  bool toolkit_is_lower_bound = false;
  std::optional<ArchList> list;  // set when the code is not built yet, and has one list
  ListOrigin origin;
  std::vector<Arch> compiler_targets;  // as its compiler lists them; empty if it was not asked
  ListExpectations expected;

  std::string file;  // empty unless it is one file on disk
  size_t container_count = 0;
  std::vector<ImageTotal> image_totals;  // by kind, then architecture
  Needs needs;
  Package package;
  std::optional<ContainerImage> image;
  std::vector<size_t> loads;  // all that it links or loads, as indices among the codes judged

  bool was_offered_to_driver = false;  // so a unit with no reply was left unloaded
  bool is_loose = false;         // stands for all the loose cubins and PTX files of its package
  bool is_background = false;    // shows what else the project builds, and is not reported on
  bool is_hypothetical = false;  // nobody asked for it, so its failure is only a warning
  bool stands_alone = false;     // excuses no gap in other code

  bool is_nvidias() const {
    return provenance == Provenance::nvidia_library || provenance == Provenance::nvidia_optional;
  }
};

}  // namespace cudacompat
