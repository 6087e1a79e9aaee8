// What the reader of each file format gives.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "probe/binary/container.hpp"

namespace cudacompat {

// A library is loaded only by a program of the same kind.
struct HostKind {
  bool windows = false;
  bool wide = true;
  std::uint16_t machine = 0;  // 0 for a file with no host code
};

inline bool operator==(HostKind a, HostKind b) {
  return a.windows == b.windows && a.wide == b.wide && a.machine == b.machine;
}

// A symbol that the loader must find. Only those that may be CUDA's are kept.
struct Import {
  std::string name;
  std::string version;  // empty if any will do
  std::string library;  // that it was linked against, where the file says
};

// The symbols that a library defines, as hashes, since some have tens of thousands.
class Exports {
 public:
  void add(std::string_view name, std::string_view version);
  // Call it once, after the last add().
  void finish();

  bool were_read() const { return were_read_; }
  bool has_versions() const { return has_versions_; }
  bool provides(const Import& symbol) const;
  bool is_less_than(const Exports& other) const;

 private:
  std::vector<std::uint64_t> hashes_;
  bool were_read_ = false;
  bool has_versions_ = false;
};

// What the loader goes by.
struct Linkage {
  HostKind host;
  std::string soname;
  std::vector<std::string> needed;
  std::string rpath;
  std::string runpath;
  bool is_program = false;
  std::vector<Import> imports;
  Exports exports;  // all of them in NVIDIA's libraries; elsewhere, those that look like CUDA's
  std::string compat_note;  // in which a forward-compatibility driver says what it serves
};

struct HostFile {
  std::vector<Container> containers;
  bool linked = false;  // a program or shared library
  Linkage linkage;
  std::vector<Bytes> data;  // the sections in which an array could lie
};

// Whether a symbol is named as those of the driver and NVIDIA's libraries are.
bool looks_like_cuda_symbol(std::string_view name);

}  // namespace cudacompat
