// Findings about a CMake project's compiler, C library and toolkit, whatever its list.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/model/report.hpp"

namespace cudacompat {

// An unknown compiler may well work, so this is a warning.
Finding compiler_not_understood(const std::string& reason);

struct RefusedHostCompiler {
  Version toolkit;
  std::string path;
  std::string family;
  int version = 0;            // 0 if unknown
  std::string refusal;        // the text of the toolkit's #error
  std::string accepted_path;  // another compiler that is installed, or empty
  std::optional<Version> accepting_toolkit;
  bool is_cached_by_cmake = false;
};

Finding host_compiler_refused(const RefusedHostCompiler& host);
Finding host_compiler_is_32_bit(const std::string& path);

// The C library declares functions that the toolkit's headers declare in another way.
struct LibcClash {
  Version toolkit;
  Version glibc;
  std::vector<std::string> functions;
  std::string header;  // the toolkit's
  std::optional<Version> mended_in;
};

Finding libc_clashes(const LibcClash& clash);

struct ForeignPart {
  bool is_runtime = false;  // or else headers
  Version toolkit;
  std::string path;
};

struct ToolkitMix {
  Severity severity = Severity::note;
  Version toolkit;
  std::string compiler;
  std::string root;  // of the compiler's toolkit
  std::vector<ForeignPart> parts;
  bool own_headers_differ = false;
};

Finding toolkit_mixed(const ToolkitMix& mix);
// Older CMake refuses a family target such as 100f while it enables CUDA, and only then.
Finding cmake_refuses_family(const std::string& cmake_version, Arch arch, const std::string& list);

// Why a list cannot be used, for ListExpectations::unusable_because.
std::string repeated_flag_was_dropped(const std::string& stray_value);
std::string compiler_refuses_flags(const std::string& complaint);

}  // namespace cudacompat
