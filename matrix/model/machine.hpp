#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matrix/model/arch.hpp"
#include "matrix/model/evidence.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

// `linux` is a macro in GNU C++.
enum class Os { gnu_linux, windows };

// Either may be unknown. They disagree under a forward-compatibility library, and `cuda` decides.
struct Driver {
  std::optional<DriverVersion> version;
  std::optional<Version> cuda;

  bool is_known() const { return version || cuda; }
};

struct Gpu {
  std::string name;
  Capability capability;
};

// The variable that switches each on, or empty.
struct JitSettings {
  std::string forced_by;
  std::string disabled_by;
};

// Where code must run. A machine with no driver given stands for "any driver that will do".
struct Machine {
  std::vector<std::string> hosts;  // identical machines share a record; empty if local or described
  Os os = Os::gnu_linux;
  Driver driver;
  std::vector<Gpu> gpus;  // in CUDA's device order
  JitSettings jit;
  bool described = false;            // given by GPU name; not a real machine
  std::optional<Evidence> evidence;  // what looking at it found
  std::string processor;             // as `uname -m` names it; empty if unknown
  bool is_local = false;             // this machine, or the one that the launcher reaches
  bool os_is_open = false;           // no system was named, so a file's own decides
  // The calls that the local driver's library has, if a check needed to know.
  std::optional<std::set<std::string>> driver_exports;
};

}  // namespace cudacompat
